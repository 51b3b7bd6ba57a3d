//! A file's comments, and the promise that none is lost but with the thing that it stood beside.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::{pairs, syntax};
use crate::text::is_line_end;

pub struct Comments {
    /// The file, as RON knows it.
    pub plain: String,
    ranges: Vec<Range<usize>>,
    /// The starts of those that go with an item that was deleted.
    deleted: RefCell<BTreeSet<usize>>,
}

impl Comments {
    pub fn of(text: &str) -> Self {
        let plain = syntax::plain_at_same_offsets(text);
        Self { ranges: pairs::comments(&plain), plain, deleted: RefCell::default() }
    }

    /// Those in a part of the file that are still wanted.
    pub fn within(&self, part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let from_there = self.ranges[self.ranges.partition_point(|comment| comment.start < part.start)..].iter();
        let inside = from_there.take_while(move |comment| comment.start < part.end);
        inside.filter(|comment| !self.deleted.borrow().contains(&comment.start)).cloned()
    }

    /// The offset of the first of these letters in a part of the file that is in no comment.
    pub fn find_outside(&self, part: Range<usize>, letters: &[char]) -> Option<usize> {
        let is_outside = |at: &usize| {
            let next = self.ranges.get(self.ranges.partition_point(|comment| comment.end <= *at));
            next.is_none_or(|comment| !comment.contains(at))
        };
        self.plain[part.clone()].match_indices(letters).map(|(at, _)| part.start + at).find(is_outside)
    }

    pub fn delete(&self, part: Range<usize>) {
        let starts: Vec<usize> = self.within(part).map(|comment| comment.start).collect();
        self.deleted.borrow_mut().extend(starts);
    }

    fn words(&self, comment: Range<usize>) -> String {
        self.plain[comment].split_whitespace().collect()
    }

    /// Adds to the end of a new text any that found no place in it. `original` is the text that they are of.
    pub fn restored_to(&self, mut text: String, original: &str, newline: &str) -> String {
        let (there, mut copies) = (Self::of(&text), HashMap::<String, usize>::new());
        there.ranges.iter().for_each(|comment| *copies.entry(there.words(comment.clone())).or_default() += 1);
        let is_lost = |comment: &Range<usize>| {
            let left = copies.entry(self.words(comment.clone())).or_default();
            std::mem::replace(left, left.saturating_sub(1)) == 0
        };
        let lost: Vec<_> = self.within(0..self.plain.len()).filter(is_lost).collect();
        if !lost.is_empty() {
            text += &format!("{newline}// These comments stood beside values that have since changed.{newline}");
        }
        for comment in lost {
            let written = &original[comment];
            let is_a_line = written.starts_with("//");
            text += &written.replace(|letter| is_a_line && is_line_end(letter), " ");
            text += newline;
        }
        text
    }
}
