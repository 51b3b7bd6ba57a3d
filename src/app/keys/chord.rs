//! A key with its modifiers.

use std::fmt;
use std::str::FromStr;

use egui::{Context, Key, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    /// Cmd on macOS.
    ctrl: bool,
    alt: bool,
    shift: bool,
    pub key: Key,
}

pub const fn plain(key: Key) -> Chord {
    Chord { ctrl: false, alt: false, shift: false, key }
}

pub const fn ctrl(key: Key) -> Chord {
    Chord { ctrl: true, ..plain(key) }
}

pub const fn shift(key: Key) -> Chord {
    Chord { shift: true, ..plain(key) }
}

pub const fn ctrl_shift(key: Key) -> Chord {
    Chord { shift: true, ..ctrl(key) }
}

impl Chord {
    /// None for what cannot be bound: Esc and Tab, which work every dialog, and a modifier alone.
    pub fn of(key: Key, held: Modifiers) -> Option<Self> {
        use Key::*;
        let is_a_modifier = matches!(
            key,
            ShiftLeft | ShiftRight | ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight
        );
        // Whether a figure or a sign needs Shift depends on the keyboard's layout.
        let is_a_sign = key == Quote
            || !is_an_arrow(key) && !key.symbol_or_name().starts_with(|first: char| first.is_ascii_alphabetic());
        let is_the_macs_control = held.ctrl && !held.command;
        let chord = Self { ctrl: held.command, alt: held.alt, shift: held.shift && !is_a_sign, key };
        (!is_a_modifier && !is_the_macs_control && !matches!(key, Escape | Tab)).then_some(chord)
    }

    pub fn modifiers(self) -> Modifiers {
        Modifiers { command: self.ctrl, alt: self.alt, shift: self.shift, ..Modifiers::NONE }
    }

    /// Whether it means something to a field that is being typed in.
    pub fn edits_text(self) -> bool {
        use Key::*;
        match self.key {
            key if is_a_function_key(key) => false,
            key if is_an_arrow(key) => true,
            A | C | V | X | Y | Z | Backspace | Delete | Enter | Home | End => true,
            // Ctrl with Alt is AltGr.
            _ => !self.ctrl || self.alt,
        }
    }

    /// As the keyboard of this system has it.
    pub fn label(self, context: &Context) -> String {
        let key = match self.key {
            Key::PageUp => "Page Up",
            Key::PageDown => "Page Down",
            Key::Period => "Full stop",
            key if key == Key::Comma || is_an_arrow(key) => key.name(),
            key => key.symbol_or_name(),
        };
        for_this_system(context, &self.prefix()) + key
    }

    fn prefix(self) -> String {
        let held = [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")];
        held.into_iter().filter_map(|(held, name)| held.then_some(name)).collect()
    }
}

pub fn is_an_arrow(key: Key) -> bool {
    matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown)
}

pub fn is_a_function_key(key: Key) -> bool {
    key.name().strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok())
}

/// A text with "Ctrl+" or "Alt+" in it, which on macOS are Cmd and Option.
pub fn for_this_system(context: &Context, text: &str) -> String {
    match context.os() {
        egui::os::OperatingSystem::Mac => text.replace("Ctrl+", "Cmd+").replace("Alt+", "Option+"),
        _ => text.into(),
    }
}

/// As the settings file has it, on every system.
impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.prefix(), self.key.name())
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut held, mut name) = (Modifiers::NONE, text);
        while let Some((modifier, rest)) = name.split_once('+') {
            held |= match modifier {
                "Ctrl" => Modifiers::COMMAND,
                "Alt" => Modifiers::ALT,
                "Shift" => Modifiers::SHIFT,
                _ => break,
            };
            name = rest;
        }
        let chord = Key::from_name(name).and_then(|key| Self::of(key, held));
        chord.ok_or_else(|| format!("\"{text}\" is not a key that can be bound"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_can_be_bound_is_read_as_it_was_written() {
        let all = Modifiers::COMMAND | Modifiers::ALT | Modifiers::SHIFT;
        let chords = Key::ALL.iter().flat_map(|&key| [Modifiers::NONE, all].map(|held| Chord::of(key, held)));
        chords.flatten().for_each(|chord| assert_eq!(chord.to_string().parse(), Ok(chord)));
        assert!(["Escape", "Shift+Tab", "Hyper+A", "Ctrl+", ""].iter().all(|text| text.parse::<Chord>().is_err()));
    }

    #[test]
    fn shift_counts_with_a_letter_but_not_with_a_sign_that_may_need_it() {
        let shifted = [Key::G, Key::ArrowUp, Key::Plus, Key::Num1].map(|key| Chord::of(key, Modifiers::SHIFT));
        assert_eq!(shifted, [shift(Key::G), shift(Key::ArrowUp), plain(Key::Plus), plain(Key::Num1)].map(Some));
    }
}
