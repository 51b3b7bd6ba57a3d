use super::book::{self, BOOK, Book, BookPlace};
use super::page::{Block, ManualPage};
use super::search::Query;
use super::{Topic, sheet};

/// Pages for developers, which the game leaves out. A link to one is shown as plain text.
const LEFT_OUT: [&str; 4] = ["architecture.md", "measurements.md", "save-format.md", "../README.md"];

fn heading_at(place: BookPlace) -> &'static str {
    BOOK.pages[place.page].headings().take_while(|heading| heading.0 <= place.block).last().unwrap().2
}

#[test]
fn every_topic_leads_to_a_heading_that_bears_its_rule_number() {
    for topic in Topic::ALL {
        let place = topic.place().unwrap_or_else(|| panic!("{topic:?} leads nowhere"));
        assert!(matches!(BOOK.pages[place.page].blocks[place.block], Block::Heading { .. }), "{topic:?}");
        let number = topic.caption().strip_prefix("Rule ").and_then(|rest| rest.split(':').next());
        if let Some((number, (numbers, _))) = number.zip(heading_at(place).split_once(':')) {
            assert!(numbers.split(", ").any(|other| other == number), "{topic:?} leads to {numbers}");
        }
    }
}

#[test]
fn every_link_leads_somewhere_and_every_picture_is_there() {
    let (mut links, mut broken) = (0, Vec::new());
    for (nth, page) in BOOK.pages.iter().enumerate() {
        for block in &page.blocks {
            if let Block::Picture { address, .. } = block {
                broken.extend(sheet::decode(address).is_none().then_some((page.path, address)));
            }
            for address in block.spans().into_iter().filter_map(|span| span.link.as_ref()) {
                let elsewhere = book::is_on_the_web(address) || LEFT_OUT.iter().any(|page| address.starts_with(page));
                broken.extend((!elsewhere && BOOK.follow(nth, address).is_none()).then_some((page.path, address)));
                links += 1;
            }
        }
    }
    assert!(links > 100 && broken.is_empty(), "of {links} links, these are broken: {broken:?}");
}

#[test]
fn no_markdown_is_left_in_the_text() {
    for page in &BOOK.pages {
        for span in page.blocks.iter().flat_map(Block::spans).filter(|span| !span.code) {
            assert!(!["**", "](", "`", "|--"].iter().any(|sign| span.text.contains(sign)), "{}", span.text);
        }
    }
}

#[test]
fn the_index_gives_the_order_and_a_page_that_it_forgets_comes_last() {
    let book = Book::bind(&[
        ("docs/a.md", b"# A"),
        ("docs/b.md", b"# B\n\n[figures](../b.ron)"),
        ("docs/README.md", b"# Index\n\n## First\n\n- [C](c.md)\n- [A](a.md)"),
        ("docs/c.md", b"# C"),
        ("b.ron", b"# not a heading"),
    ]);
    let titles = |pages: &[usize]| pages.iter().map(|&page| book.pages[page].title()).collect::<String>();
    let parts: Vec<_> = book.parts.iter().map(|part| format!("{}: {}", part.name, titles(&part.pages))).collect();
    assert_eq!(parts, ["First: CA", "More: B"]);
    assert_eq!(book.pages[book.follow(0, "../b.ron").unwrap().page].title(), "b.ron");
    assert!(LEFT_OUT.iter().all(|page| BOOK.follow(0, page).is_none()));
}

#[test]
fn anchors_are_githubs() {
    let page = ManualPage::read("docs/a.md", "# A\n\n## N5: the week's `end`\n\n## Limits\n\n## Limits");
    assert_eq!(["n5-the-weeks-end", "limits", "limits-1"].map(|anchor| page.block_at(anchor)), [1, 2, 3].map(Some));
}

#[test]
fn a_search_finds_the_rule_first() {
    for (typed, heading) in [
        ("piquet", "R9: piquets"),
        ("r10", "R10: contact"),
        ("Road PRIORITY", "R1, R2, R3: pace, places and priority"),
        ("hotseat?", "Hotseat"),
    ] {
        assert_eq!(heading_at(Query::new(typed).hits()[0].place), heading);
    }
    assert!(["", " ?! ", "piquet zeppelin", "İß😀"].iter().all(|typed| Query::new(typed).hits().is_empty()));
}

#[test]
fn marks_begin_with_words_and_do_not_overlap() {
    assert_eq!(Query::new("é ro road").marks("Écu: a broad Road, rout"), [0..2, 14..18, 20..22]);
}
