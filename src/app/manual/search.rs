//! Finding the sections that hold every word of a query.

use std::cmp::Reverse;
use std::ops::Range;

use super::Topic;
use super::book::{BOOK, BookPlace};
use super::page::Block;

/// Words of an excerpt before the first match, and in all.
const LEAD_IN: usize = 4;
const EXCERPT: usize = 15;

#[derive(Clone, Default, PartialEq)]
pub struct Query(Vec<String>);

#[derive(Clone)]
pub struct Hit {
    /// The section's heading, or the block that matches best if the heading has none of the words.
    pub place: BookPlace,
    pub heading: &'static str,
    pub excerpt: String,
}

impl Query {
    pub fn new(typed: &str) -> Self {
        let words = typed.split_whitespace().map(|word| word.trim_matches(|sign: char| !sign.is_alphanumeric()));
        Self(words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The bytes of `text` that match, in order and apart.
    pub fn marks(&self, text: &str) -> Vec<Range<usize>> {
        let mut marks: Vec<_> = self.0.iter().flat_map(|word| occurrences(word, text)).collect();
        marks.sort_by_key(|mark| (mark.start, Reverse(mark.end)));
        marks.dedup_by_key(|mark| mark.start);
        marks.dedup_by(|later, earlier| later.start < earlier.end);
        marks
    }

    fn words_in(&self, text: &str) -> usize {
        self.0.iter().filter(|word| occurrences(word, text).next().is_some()).count()
    }

    fn is_all_in(&self, text: &str) -> bool {
        self.words_in(text) == self.0.len()
    }

    /// The best first: a rule of that name, then a heading, then the words together, then the words most often.
    pub fn hits(&self) -> Vec<Hit> {
        if self.is_empty() {
            return Vec::new();
        }
        let named = Topic::ALL.iter().filter(|topic| self.is_all_in(topic.caption()));
        let named: Vec<BookPlace> = named.filter_map(|topic| topic.place()).collect();
        let mut hits = Vec::new();
        for &page in BOOK.parts.iter().flat_map(|part| &part.pages) {
            let blocks = &BOOK.pages[page].blocks;
            for (block, _, heading) in BOOK.pages[page].headings() {
                let body = blocks[block + 1..].iter().take_while(|block| !matches!(block, Block::Heading { .. }));
                let body: Vec<String> = body.map(Block::words).collect();
                let whole = format!("{heading}\n{}", body.join("\n"));
                let is_named = named.contains(&BookPlace { page, block });
                if !is_named && !self.is_all_in(&whole) {
                    continue;
                }
                let lines = (1..).zip(&body).flat_map(|(nth, words)| words.lines().map(move |line| (nth, line)));
                let (nth, line) = lines.min_by_key(|(_, line)| Reverse(self.words_in(line))).unwrap_or((0, ""));
                let rank = (is_named, self.words_in(heading), self.is_all_in(line), self.marks(&whole).len());
                let block = if is_named || rank.1 > 0 { block } else { block + nth };
                hits.push((rank, Hit { place: BookPlace { page, block }, heading, excerpt: self.excerpt(line) }));
            }
        }
        hits.sort_by_key(|hit| Reverse(hit.0));
        hits.into_iter().map(|hit| hit.1).collect()
    }

    fn excerpt(&self, line: &str) -> String {
        let words: Vec<&str> = line.split_whitespace().collect();
        let start = words.iter().position(|word| self.words_in(word) > 0).unwrap_or(0).saturating_sub(LEAD_IN);
        let end = words.len().min(start + EXCERPT);
        let dots = |cut: bool| if cut { "…" } else { "" };
        format!("{}{}{}", dots(start > 0), words[start..end].join(" "), dots(end < words.len()))
    }
}

/// Where words of `text` begin with `word`, which is in lower case.
fn occurrences(word: &str, text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut within_a_word = false;
    text.char_indices().filter_map(move |(start, letter)| {
        let begins = !std::mem::replace(&mut within_a_word, letter.is_alphanumeric());
        let found = begins.then(|| text.get(start..start + word.len()))??;
        found.chars().flat_map(char::to_lowercase).eq(word.chars()).then(|| start..start + word.len())
    })
}
