//! A tile's terrain, guessed where the map does not state it.

use crate::map::Terrain;

/// Where a name has words of two terrains, as "grassy hills" has, the first here wins.
const WORDS: [(Terrain, &str); 8] = [
    (Terrain::Pass, "pass gap defile"),
    (Terrain::Mountains, "mountain mount mountainous peak alp alpine volcano cliff crag"),
    (Terrain::Hills, "hill hilly highland upland ridge rock rocky"),
    (Terrain::Forest, "forest wood wooded woodland tree jungle pine grove taiga orchard"),
    (Terrain::Sea, "sea water ocean lake shallow boat ship wave"),
    (Terrain::Desert, "desert sand sandy dune waste wasteland"),
    (Terrain::Cultivated, "cultivated farm farmland field crop wheat corn vineyard"),
    (Terrain::Clear, "clear plain grass grassy grassland meadow steppe prairie dirt open"),
];
/// A word this long may be one letter out.
const FORGIVING_LENGTH: usize = 7;

/// From a name such as "hex_DeepWater02" or "moutain".
pub fn guess(name: &str) -> Option<Terrain> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let spaced = spaced.to_lowercase();
    let is = |word: &str, known: &str| {
        word == known
            || word.strip_suffix('s') == Some(known)
            || known.len() >= FORGIVING_LENGTH && strsim::damerau_levenshtein(word, known) == 1
    };
    WORDS
        .iter()
        .find(|(_, known)| known.split(' ').any(|known| spaced.split(' ').any(|word| is(word, known))))
        .map(|found| found.0)
}
