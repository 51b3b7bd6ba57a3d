//! Everything that a key can be bound to.

use egui::Key;

use super::chord::{Chord, ctrl, ctrl_shift, plain, shift};

/// A screen that has keys of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Campaign,
    Battle,
    Replay,
    Editor,
}

const ALL: &[Scope] = &[Scope::Campaign, Scope::Battle, Scope::Replay, Scope::Editor];
const MAPS: &[Scope] = &[Scope::Campaign, Scope::Battle, Scope::Replay];
const WORK: &[Scope] = &[Scope::Campaign, Scope::Battle, Scope::Editor];
const PLAY: &[Scope] = &[Scope::Campaign, Scope::Battle];
const CAMPAIGN: &[Scope] = &[Scope::Campaign];
const BATTLE: &[Scope] = &[Scope::Battle];
const REPLAY: &[Scope] = &[Scope::Replay];
const EDITOR: &[Scope] = &[Scope::Editor];

struct Entry {
    shortcut: Shortcut,
    group: Group,
    name: &'static str,
    scopes: &'static [Scope],
    meaning: &'static str,
    usual: &'static [Chord],
}

macro_rules! shortcuts {
    ($($group:ident $title:literal { $($shortcut:ident: $name:literal, $scopes:ident, $meaning:literal, $usual:expr;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Shortcut { $($($shortcut,)*)* }

        /// The heading that a shortcut is listed under.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Group { $($group,)* }

        impl Group {
            pub const ALL: &[Self] = &[$(Self::$group,)*];
            const TITLES: &[&str] = &[$($title,)*];
        }

        const TABLE: &[Entry] = &[$($(Entry {
            shortcut: Shortcut::$shortcut,
            group: Group::$group,
            name: $name,
            scopes: $scopes,
            meaning: $meaning,
            usual: &$usual,
        },)*)*];
    };
}

// The quoted names are those in players' settings files, and must never change.
shortcuts! {
    Everywhere "Everywhere" {
        Manual: "manual", ALL, "The manual, at the tooltip's rule", [plain(Key::F2)];
        FullScreen: "full-screen", ALL, "Full screen", [plain(Key::F11)];
        Save: "save", WORK, "Save", [ctrl(Key::S)];
        Undo: "undo", WORK, "Undo", [ctrl(Key::Z)];
        Redo: "redo", WORK, "Redo", [ctrl(Key::Y), ctrl_shift(Key::Z)];
        PanLeft: "pan-left", MAPS, "Pan left", [plain(Key::ArrowLeft)];
        PanRight: "pan-right", MAPS, "Pan right", [plain(Key::ArrowRight)];
        PanUp: "pan-up", MAPS, "Pan up", [plain(Key::ArrowUp)];
        PanDown: "pan-down", MAPS, "Pan down", [plain(Key::ArrowDown)];
        ZoomIn: "zoom-in", MAPS, "Zoom in", [plain(Key::Plus), plain(Key::Equals)];
        ZoomOut: "zoom-out", MAPS, "Zoom out", [plain(Key::Minus)];
        WholeMap: "whole-map", ALL, "Show the whole map", [plain(Key::Home)];
    }
    Play "In play" {
        EndTurn: "end-turn", PLAY, "End the turn or the phase", [plain(Key::Enter)];
        NextIdle: "next-idle", PLAY, "Next command without orders", [plain(Key::N)];
        Next: "select-next", PLAY, "Select the next in the army", [plain(Key::PageDown)];
        Previous: "select-previous", PLAY, "Select the one before", [plain(Key::PageUp)];
        SelectAll: "select-all", PLAY, "Select the whole army", [ctrl(Key::A)];
        Panel: "order-panel", PLAY, "Go to the order panel", [plain(Key::O)];
        Skip: "skip", PLAY, "Skip the playback", [plain(Key::Space)];
        Help: "list-keys", PLAY, "List the keys", [plain(Key::F1)];
    }
    Cursor "Map cursor" {
        CursorLeft: "cursor-left", PLAY, "Cursor left", [shift(Key::ArrowLeft)];
        CursorRight: "cursor-right", PLAY, "Cursor right", [shift(Key::ArrowRight)];
        CursorUp: "cursor-up", PLAY, "Cursor up", [shift(Key::ArrowUp)];
        CursorDown: "cursor-down", PLAY, "Cursor down", [shift(Key::ArrowDown)];
        Jump: "cursor-next", PLAY, "To the next town; in battle, enemy", [plain(Key::J)];
        JumpBack: "cursor-previous", PLAY, "Back to the one before", [shift(Key::J)];
        Pick: "select-at-cursor", PLAY, "Select what is there", [plain(Key::C)];
        PickMore: "add-at-cursor", PLAY, "Add it to the selection", [shift(Key::C)];
        Go: "go", PLAY, "Go there, or attack it", [plain(Key::G)];
        GoAlone: "go-alone", CAMPAIGN, "Send a headquarters there by itself", [shift(Key::G)];
        AddSteps: "add-steps", CAMPAIGN, "Add steps to there", [ctrl(Key::G)];
        Face: "face", BATTLE, "In battle, wheel to face it", [plain(Key::F)];
    }
    Campaign "Campaign" {
        Hold: "hold", CAMPAIGN, "Hold", [plain(Key::H)];
        TearUp: "tear-up", CAMPAIGN, "Tear up the unsent order", [plain(Key::Delete), plain(Key::Backspace)];
        Type: "type-order", CAMPAIGN, "Type an order", [plain(Key::T)];
        Planner: "staff-planner", CAMPAIGN, "Staff planner", [plain(Key::S)];
        OrderOfBattle: "order-of-battle", CAMPAIGN, "Open or close the order of battle", [plain(Key::A)];
        MarchTable: "march-table", CAMPAIGN, "Open or close the march table", [plain(Key::M)];
        Treasury: "treasury", CAMPAIGN, "Treasury and treaties", [plain(Key::R)];
        Briefing: "briefing", CAMPAIGN, "Briefing", [plain(Key::B)];
        PlayAgain: "play-again", CAMPAIGN, "Play the last turn again", [plain(Key::P)];
        Pause: "pause", CAMPAIGN, "Pause the playback, or go on", [plain(Key::K)];
        DayBefore: "day-before", CAMPAIGN, "Play the day before", [plain(Key::Comma)];
        DayAfter: "day-after", CAMPAIGN, "Play the day after", [plain(Key::Period)];
        Roads: "overlay-roads", CAMPAIGN, "Roads overlay", [plain(Key::Num1)];
        Supply: "overlay-supply", CAMPAIGN, "Supply overlay", [plain(Key::Num2)];
        Scouting: "overlay-scouting", CAMPAIGN, "Scouting overlay", [plain(Key::Num3)];
        Zones: "overlay-zones", CAMPAIGN, "Zones overlay", [plain(Key::Num4)];
        Control: "overlay-control", CAMPAIGN, "Control overlay", [plain(Key::Num5)];
    }
    Battlefield "Battlefield" {
        Brigade: "select-command", BATTLE, "Select everything of its command", [plain(Key::B)];
        RunOn: "until-something-happens", BATTLE, "Play turns until something happens", [plain(Key::U)];
        Advance: "advance", BATTLE, "Advance", [plain(Key::W)];
        WheelLeft: "wheel-left", BATTLE, "Wheel left", [plain(Key::Q)];
        WheelRight: "wheel-right", BATTLE, "Wheel right", [plain(Key::E)];
        HoldFire: "hold-fire", BATTLE, "Shoot only when told, or at will", [plain(Key::H)];
    }
    Replay "Replay" {
        PlayOrPause: "replay-play", REPLAY, "Play or pause", [plain(Key::Space)];
        TurnBack: "replay-turn-back", REPLAY, "A turn back", [plain(Key::ArrowLeft)];
        TurnOn: "replay-turn-on", REPLAY, "A turn on", [plain(Key::ArrowRight)];
        LastFight: "replay-battle-before", REPLAY, "The battle before", [plain(Key::PageUp)];
        NextFight: "replay-battle-after", REPLAY, "The next battle", [plain(Key::PageDown)];
        NextEyes: "replay-whose-map", REPLAY, "The truth, then each side's knowledge", [plain(Key::V)];
        Unseen: "replay-unseen", REPLAY, "Show what a side did not see", [plain(Key::U)];
        Events: "replay-events", REPLAY, "Events", [plain(Key::E)];
        Orders: "replay-orders", REPLAY, "Orders", [plain(Key::O)];
    }
    Editor "Editor" {
        Open: "editor-open", EDITOR, "New, open or import", [ctrl(Key::O)];
        SaveAs: "editor-save-as", EDITOR, "Save as", [ctrl_shift(Key::S)];
        Copy: "editor-copy", EDITOR, "Copy", [ctrl(Key::C)];
        Paste: "editor-paste", EDITOR, "Paste", [ctrl(Key::V)];
        Delete: "editor-delete", EDITOR, "Delete the selection", [plain(Key::Delete), plain(Key::Backspace)];
        SelectTool: "tool-select", EDITOR, "Select tool", [plain(Key::Num1)];
        TerrainTool: "tool-terrain", EDITOR, "Terrain tool", [plain(Key::Num2)];
        TownTool: "tool-town", EDITOR, "Town tool", [plain(Key::Num3)];
        RoadTool: "tool-road", EDITOR, "Road tool", [plain(Key::Num4)];
        RiverTool: "tool-river", EDITOR, "River tool", [plain(Key::Num5)];
    }
}

impl Group {
    pub fn title(self) -> &'static str {
        Self::TITLES[self as usize]
    }

    pub fn shortcuts(self) -> impl Iterator<Item = Shortcut> {
        Shortcut::all().filter(move |shortcut| shortcut.group() == self)
    }
}

impl Shortcut {
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        TABLE.iter().map(|entry| entry.shortcut)
    }

    fn entry(self) -> &'static Entry {
        &TABLE[self as usize]
    }

    /// In the settings file.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn meaning(self) -> &'static str {
        self.entry().meaning
    }

    pub fn group(self) -> Group {
        self.entry().group
    }

    pub fn usual_keys(self) -> &'static [Chord] {
        self.entry().usual
    }

    pub fn works_in(self, scope: Scope) -> bool {
        self.entry().scopes.contains(&scope)
    }

    /// Whether the two cannot share a key. A replay's turns may take left and right from its camera.
    pub fn is_rival_of(self, other: Self) -> bool {
        let pair = (self.min(other), self.max(other));
        let gives_way = matches!(pair, (Self::PanLeft | Self::PanRight, Self::TurnBack | Self::TurnOn));
        self != other && !gives_way && self.entry().scopes.iter().any(|&scope| other.works_in(scope))
    }

    /// Whether a key held down does it again and again.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::EndTurn | Self::FullScreen | Self::Manual)
    }
}
