//! Which items of a list, after some edits, are which of those before.

use similar::{Algorithm, DiffTag};

/// For each new item, the old one it comes from: the same item, perhaps moved, or else the one it was edited from.
pub fn origins(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let (mut origins, mut changes) = (vec![None; new.len()], Vec::new());
    for step in similar::capture_diff_slices(Algorithm::Myers, old, new) {
        let (tag, was, is) = step.as_tag_tuple();
        match tag {
            DiffTag::Equal => is.zip(was).for_each(|(is, was)| origins[is] = Some(was)),
            _ => changes.push((was, is)),
        }
    }
    let mut spare: Vec<usize> = changes.iter().flat_map(|change| change.0.clone()).collect();
    let mut take =
        |fits: &dyn Fn(usize) -> bool| spare.iter().position(|&was| fits(was)).map(|found| spare.remove(found));
    // An item's first field is its name, or a road's ends.
    let name = |text: &'_ str| text.find("\",").or(text.find("\")")).map(|end| text[..end].to_owned());
    for is in changes.iter().flat_map(|change| change.1.clone()) {
        let named = name(new[is]).filter(|_| !new[is].starts_with("(between"));
        origins[is] =
            take(&|was| old[was] == new[is]).or_else(|| take(&|was| named.is_some() && name(old[was]) == named));
    }
    for (was, is) in changes {
        for is in is {
            origins[is] = origins[is].or_else(|| take(&|spare| was.contains(&spare)));
        }
    }
    origins
}
