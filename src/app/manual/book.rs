//! The embedded pages, their order, and where their links lead.

use std::sync::LazyLock;

use super::page::{Block, ManualPage};

/// Each file's path and contents, as `build.rs` lists them.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/manual_files.rs"));
const INDEX: &str = "docs/README.md";

pub static BOOK: LazyLock<Book> = LazyLock::new(|| Book::bind(FILES));

#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct BookPlace {
    pub page: usize,
    pub block: usize,
}

/// A heading of the index, and the pages that it lists.
pub struct BookPart {
    pub name: String,
    pub pages: Vec<usize>,
}

pub struct Book {
    /// The index is the first.
    pub pages: Vec<ManualPage>,
    pub parts: Vec<BookPart>,
    files: &'static [(&'static str, &'static [u8])],
}

impl Book {
    pub fn bind(files: &'static [(&'static str, &'static [u8])]) -> Self {
        let read = |&(path, bytes)| Some(ManualPage::read(path, str::from_utf8(bytes).ok()?));
        let mut book = Self { pages: files.iter().filter_map(read).collect(), parts: Vec::new(), files };
        book.pages.sort_by_key(|page| page.path != INDEX);
        book.parts = book.read_index();
        book
    }

    /// Pages that the index forgets come last.
    fn read_index(&self) -> Vec<BookPart> {
        let mut unlisted: Vec<usize> = (1..self.pages.len()).filter(|&page| self.pages[page].is_prose()).collect();
        let mut parts: Vec<BookPart> = Vec::new();
        for block in &self.pages[0].blocks {
            if let Block::Heading { level: 2, text, .. } = block {
                parts.push(BookPart { name: text.clone(), pages: Vec::new() });
            }
            let Some(part) = parts.last_mut() else { continue };
            for place in block.spans().iter().filter_map(|span| self.follow(0, span.link.as_ref()?)) {
                part.pages.extend(unlisted.extract_if(.., |page| *page == place.page));
            }
        }
        parts.push(BookPart { name: "More".into(), pages: unlisted });
        parts.retain(|part| !part.pages.is_empty());
        parts
    }

    /// Where a link on the page `from` leads, if that is in the book.
    pub fn follow(&self, from: usize, address: &str) -> Option<BookPlace> {
        let (file, anchor) = address.split_once('#').unwrap_or((address, ""));
        let path = path_of(file);
        let page = if file.is_empty() { from } else { self.pages.iter().position(|page| page.path == path)? };
        let block = if anchor.is_empty() { 0 } else { self.pages[page].block_at(anchor)? };
        Some(BookPlace { page, block })
    }

    pub fn picture(&self, address: &str) -> Option<&'static [u8]> {
        let path = path_of(address);
        self.files.iter().find(|file| file.0 == path).map(|file| file.1)
    }

    pub fn page_after(&self, page: usize) -> Option<usize> {
        let listed = self.parts.iter().flat_map(|part| &part.pages).copied();
        std::iter::once(0).chain(listed).skip_while(|&other| other != page).nth(1)
    }
}

pub fn is_on_the_web(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}

fn path_of(address: &str) -> String {
    address.strip_prefix("../").map_or_else(|| format!("docs/{address}"), str::to_owned)
}
