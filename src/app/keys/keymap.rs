//! Which keys the player has bound. No two rivals ever share one.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Chord, Scope, Shortcut};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keymap {
    /// Only what differs from the usual keys, so that a later version's new keys reach every player.
    changed: BTreeMap<Shortcut, Vec<Chord>>,
}

impl Keymap {
    /// For one shortcut.
    pub const MOST_KEYS: usize = 2;

    pub fn keys(&self, shortcut: Shortcut) -> &[Chord] {
        self.changed.get(&shortcut).map_or(shortcut.usual_keys(), Vec::as_slice)
    }

    pub fn is_changed(&self, shortcut: Shortcut) -> bool {
        self.changed.contains_key(&shortcut)
    }

    /// From the end of the table, where a screen's own keys are.
    pub fn find(&self, scope: Scope, chord: Chord) -> Option<Shortcut> {
        Shortcut::all().rfind(|&shortcut| shortcut.works_in(scope) && self.keys(shortcut).contains(&chord))
    }

    /// Those that would lose a key if `shortcut` were given these.
    pub fn rivals(&self, shortcut: Shortcut, chords: &[Chord]) -> Vec<Shortcut> {
        let has_one = |other| self.keys(other).iter().any(|chord| chords.contains(chord));
        Shortcut::all().filter(|&other| other.is_rival_of(shortcut) && has_one(other)).collect()
    }

    /// Takes the keys from any rival that has them.
    pub fn bind(&mut self, shortcut: Shortcut, chords: &[Chord]) {
        let distinct = chords.iter().enumerate().filter(|&(nth, chord)| !chords[..nth].contains(chord));
        let chords: Vec<Chord> = distinct.map(|(_, &chord)| chord).take(Self::MOST_KEYS).collect();
        for rival in self.rivals(shortcut, &chords) {
            self.set(rival, self.keys(rival).iter().copied().filter(|chord| !chords.contains(chord)).collect());
        }
        self.set(shortcut, chords);
    }

    /// Those that led from `before` to `after`.
    pub fn make_changes(&mut self, before: &Self, after: &Self) {
        for shortcut in Shortcut::all().filter(|&shortcut| before.keys(shortcut) != after.keys(shortcut)) {
            self.bind(shortcut, after.keys(shortcut));
        }
    }

    fn set(&mut self, shortcut: Shortcut, chords: Vec<Chord>) {
        if chords == shortcut.usual_keys() {
            self.changed.remove(&shortcut);
        } else {
            self.changed.insert(shortcut, chords);
        }
    }

    /// An entry of the settings file. One that is not understood changes nothing.
    pub fn bind_written(&mut self, name: &str, keys: &[String]) -> Result<(), String> {
        let shortcut = Shortcut::all().find(|shortcut| shortcut.name() == name).ok_or("there is no such action")?;
        if keys.len() > Self::MOST_KEYS {
            return Err(format!("an action has at most {} keys", Self::MOST_KEYS));
        }
        self.bind(shortcut, &keys.iter().map(|key| key.parse()).collect::<Result<Vec<Chord>, _>>()?);
        Ok(())
    }
}

impl Serialize for Keymap {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let written = |chords: &[Chord]| chords.iter().map(Chord::to_string).collect::<Vec<_>>();
        writer.collect_map(self.changed.iter().map(|(shortcut, chords)| (shortcut.name(), written(chords))))
    }
}

#[cfg(test)]
mod tests {
    use egui::Key;

    use super::super::chord::plain;
    use super::*;

    #[test]
    fn the_usual_keys_can_be_pressed_and_have_no_conflict_and_no_name_is_used_twice() {
        for shortcut in Shortcut::all() {
            assert_eq!(Keymap::default().rivals(shortcut, shortcut.usual_keys()), [], "{shortcut:?}");
            assert!(shortcut.usual_keys().iter().all(|&chord| Chord::of(chord.key, chord.modifiers()) == Some(chord)));
            assert_eq!(Shortcut::all().filter(|other| other.name() == shortcut.name()).count(), 1);
        }
    }

    #[test]
    fn a_key_is_taken_only_from_what_shares_a_screen() {
        let (mut keymap, h) = (Keymap::default(), plain(Key::H));
        keymap.bind(Shortcut::Briefing, &[h]);
        assert_eq!(keymap.keys(Shortcut::Hold), []);
        assert_eq!(keymap.find(Scope::Campaign, h), Some(Shortcut::Briefing));
        assert_eq!(keymap.find(Scope::Battle, h), Some(Shortcut::HoldFire));
    }
}
