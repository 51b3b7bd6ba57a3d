//! A page as a flat list of blocks, read from Markdown.

use markdown::mdast::{AlignKind, Node};

#[derive(Clone, Default)]
pub struct Span {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    pub code: bool,
    /// The address as the page writes it.
    pub link: Option<String>,
}

pub type Text = Vec<Span>;

pub fn words_of(text: &[Span]) -> String {
    text.iter().map(|span| span.text.as_str()).collect()
}

pub struct Table {
    /// The first is the header. All have a cell for each column.
    pub rows: Vec<Vec<Text>>,
    pub flush_right: Vec<bool>,
}

pub enum Block {
    Heading {
        level: u8,
        text: String,
        anchor: String,
    },
    /// In a list it has a `depth`, and the first of each item has the `marker`.
    Paragraph {
        text: Text,
        depth: u8,
        marker: Option<String>,
    },
    Code(String),
    Table(Table),
    Picture {
        address: String,
        caption: String,
    },
}

impl Block {
    pub fn words(&self) -> String {
        let row = |row: &Vec<Text>| row.iter().map(|cell| words_of(cell)).collect::<Vec<_>>().join(" · ");
        match self {
            Self::Heading { text, .. } | Self::Code(text) | Self::Picture { caption: text, .. } => text.clone(),
            Self::Paragraph { text, .. } => words_of(text),
            Self::Table(table) => table.rows.iter().map(row).collect::<Vec<_>>().join("\n"),
        }
    }

    pub fn spans(&self) -> Vec<&Span> {
        match self {
            Self::Paragraph { text, .. } => text.iter().collect(),
            Self::Table(table) => table.rows.iter().flatten().flatten().collect(),
            _ => Vec::new(),
        }
    }
}

pub struct ManualPage {
    /// From the root of the repository.
    pub path: &'static str,
    pub blocks: Vec<Block>,
}

impl ManualPage {
    /// A file that is not Markdown is shown as it stands, under its name.
    pub fn read(path: &'static str, source: &str) -> Self {
        let mut page = Self { path, blocks: Vec::new() };
        match page.is_prose().then(|| markdown::to_mdast(source, &markdown::ParseOptions::gfm())) {
            Some(Ok(root)) => page.add(&root, 0, &mut None),
            _ => {
                page.add_heading(1, path.into());
                page.blocks.push(Block::Code(source.trim_end().replace('\r', "")));
            }
        }
        page
    }

    pub fn is_prose(&self) -> bool {
        self.path.ends_with(".md")
    }

    pub fn title(&self) -> &str {
        self.headings().next().map_or(self.path, |(_, _, text)| text)
    }

    /// Each with its block and level.
    pub fn headings(&self) -> impl Iterator<Item = (usize, u8, &str)> {
        self.blocks.iter().enumerate().filter_map(|(nth, block)| match block {
            Block::Heading { level, text, .. } => Some((nth, *level, text.as_str())),
            _ => None,
        })
    }

    pub fn block_at(&self, wanted: &str) -> Option<usize> {
        self.blocks.iter().position(|block| matches!(block, Block::Heading { anchor, .. } if anchor == wanted))
    }

    fn add(&mut self, node: &Node, depth: u8, marker: &mut Option<String>) {
        match node {
            Node::Heading(heading) => self.add_heading(heading.depth, node.to_string()),
            Node::Code(code) => self.blocks.push(Block::Code(code.value.replace('\r', ""))),
            Node::Paragraph(paragraph) if let [Node::Image(image)] = &paragraph.children[..] => {
                self.blocks.push(Block::Picture { address: image.url.clone(), caption: image.alt.clone() })
            }
            Node::Paragraph(_) => {
                self.blocks.push(Block::Paragraph { text: text_of(node), depth, marker: marker.take() })
            }
            Node::List(list) => {
                for (nth, item) in (0..).zip(&list.children) {
                    let marker = list.start.map_or("•".into(), |first| format!("{}.", first + nth));
                    self.add(item, depth + 1, &mut Some(marker));
                }
            }
            Node::Table(table) => {
                let cell = |row, column| children(row).get(column).map(text_of).unwrap_or_default();
                let row = |row| (0..table.align.len()).map(|column| cell(row, column)).collect();
                self.blocks.push(Block::Table(Table {
                    rows: table.children.iter().map(row).collect(),
                    flush_right: table.align.iter().map(|&align| align == AlignKind::Right).collect(),
                }));
            }
            _ => children(node).iter().for_each(|child| self.add(child, depth, marker)),
        }
    }

    /// Its anchor is the one that GitHub gives it, so that one link serves there and here.
    fn add_heading(&mut self, level: u8, text: String) {
        let kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, ' ' | '-' | '_');
        let stem = text.to_lowercase().chars().filter(kept).collect::<String>().replace(' ', "-");
        let (mut anchor, mut repeats) = (stem.clone(), 0);
        while self.block_at(&anchor).is_some() {
            repeats += 1;
            anchor = format!("{stem}-{repeats}");
        }
        self.blocks.push(Block::Heading { level, text, anchor });
    }
}

fn children(node: &Node) -> &[Node] {
    node.children().map_or(&[], Vec::as_slice)
}

fn text_of(node: &Node) -> Text {
    spans_of(node, Span::default())
}

fn spans_of(node: &Node, mut style: Span) -> Text {
    let leaf = |text: &str, style| vec![Span { text: text.replace('\r', "").replace('\n', " "), ..style }];
    match node {
        Node::Text(text) => return leaf(&text.value, style),
        Node::Image(image) => return leaf(&image.alt, style),
        Node::InlineCode(code) => return leaf(&code.value, Span { code: true, ..style }),
        Node::Break(_) => return vec![Span { text: "\n".into(), ..style }],
        Node::Strong(_) => style.bold = true,
        Node::Emphasis(_) => style.italic = true,
        Node::Link(link) => style.link = Some(link.url.clone()),
        _ => {}
    }
    children(node).iter().flat_map(|child| spans_of(child, style.clone())).collect()
}
