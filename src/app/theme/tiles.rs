//! The engraved symbols of the terrain.

/// In the order of `Terrain::ALL`.
pub const SYMBOLS: [&str; 8] = [
    include_str!("../../../assets/tiles/clear.svg"),
    include_str!("../../../assets/tiles/cultivated.svg"),
    include_str!("../../../assets/tiles/forest.svg"),
    include_str!("../../../assets/tiles/hills.svg"),
    include_str!("../../../assets/tiles/mountains.svg"),
    include_str!("../../../assets/tiles/pass.svg"),
    include_str!("../../../assets/tiles/desert.svg"),
    include_str!("../../../assets/tiles/sea.svg"),
];
