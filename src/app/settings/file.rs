//! `settings.ron`. Each setting is read by itself, so that a fault in one costs no other.

use std::collections::BTreeMap;

use ron::value::RawValue;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::{FORMAT, Settings};
use crate::app::storage::Storage;
use crate::files::{self, FileError, Kind, make_folder_for};

/// A setting's text, if the file has it.
#[derive(Default)]
struct Unread(Option<Box<RawValue>>);

impl<'de> Deserialize<'de> for Unread {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        Box::deserialize(reader).map(|text| Self(Some(text)))
    }
}

/// What was passed over, and why.
#[derive(Default)]
struct Faults(Vec<String>);

/// The library's own messages name Rust's types.
fn in_words(error: ron::Error) -> String {
    match error {
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("{found} is not one of {}", expected.join(", "))
        }
        ron::Error::Eof => "it breaks off before its end".into(),
        _ => "this is not written as the manual's File formats page has it".into(),
    }
}

impl Faults {
    fn read<T: DeserializeOwned>(&mut self, name: &str, text: Unread) -> Option<T> {
        text.0?.into_rust().map_err(|error| self.0.push(format!("{name}: {}", in_words(error.code)))).ok()
    }

    fn set<T: DeserializeOwned + Copy>(&mut self, setting: &mut T, name: &str, text: Unread) {
        *setting = self.read(name, text).unwrap_or(*setting);
    }

    fn entries<T: DeserializeOwned>(&mut self, name: &str, text: Unread) -> Vec<(String, T)> {
        let entries: BTreeMap<String, Unread> = self.read(name, text).unwrap_or_default();
        let read = |(key, text)| self.read(&format!("{name}, \"{key}\""), text).map(|value| (key, value));
        entries.into_iter().filter_map(read).collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename = "Settings")]
struct Written {
    format: u32,
    interface_scale: Unread,
    full_screen: Unread,
    animation_speed: Unread,
    volumes: Unread,
    tables: Unread,
    confirm_warnings: Unread,
    way_to_fight: Unread,
    open_table: Unread,
    keys: Unread,
    lessons: Unread,
    results: Unread,
}

impl Settings {
    /// With what was wrong with the file, if anything. A copy of it is then kept, as the next change replaces it.
    pub fn read(storage: &Storage) -> (Self, Option<String>) {
        let path = storage.settings_file();
        let bytes = match files::read(&path) {
            Ok(bytes) => bytes,
            Err(error) => return (Self::default(), path.exists().then(|| error.to_string())),
        };
        // Every setting is written in ASCII, so a stray letter can spoil only a comment.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let (file, copy) = (path.display(), files::backup_of(&path));
        let (settings, trouble) = match Self::parse(&text) {
            Ok((settings, faults)) if faults.is_empty() => return (settings, None),
            Ok((settings, faults)) => {
                let faults = faults.join("\n");
                (settings, format!("Part of {file} cannot be read:\n\n{faults}\n\nThe other settings are in use."))
            }
            Err(cause) => (
                Self::default(),
                format!("The settings in {file} cannot be read ({cause}), so the usual ones are in use."),
            ),
        };
        let kept = files::back_up(&path)
            .map_or_else(|error| error.to_string(), |()| format!("A copy is kept as {}.", copy.display()));
        (settings, Some(format!("{trouble} {kept}")))
    }

    fn parse(text: &str) -> Result<(Self, Vec<String>), String> {
        let written: Written =
            ron::from_str(text).map_err(|error| format!("line {}: {}", error.span.start.line, in_words(error.code)))?;
        if written.format > FORMAT {
            return Err(format!("it is in format {}, and this version reads format {FORMAT}", written.format));
        }
        let (mut settings, mut faults) = (Self::default(), Faults::default());
        faults.set(&mut settings.interface_scale, "interface_scale", written.interface_scale);
        faults.set(&mut settings.full_screen, "full_screen", written.full_screen);
        faults.set(&mut settings.animation_speed, "animation_speed", written.animation_speed);
        faults.set(&mut settings.volumes, "volumes", written.volumes);
        faults.set(&mut settings.tables, "tables", written.tables);
        faults.set(&mut settings.confirm_warnings, "confirm_warnings", written.confirm_warnings);
        faults.set(&mut settings.way_to_fight, "way_to_fight", written.way_to_fight);
        faults.set(&mut settings.open_table, "open_table", written.open_table);
        settings.lessons.extend(faults.entries("lessons", written.lessons));
        settings.results.extend(faults.entries("results", written.results));
        for (name, keys) in faults.entries::<Vec<String>>("keys", written.keys) {
            if let Err(cause) = settings.keys.bind_written(&name, &keys) {
                faults.0.push(format!("keys, \"{name}\": {cause}"));
            }
        }
        Ok((settings, faults.0))
    }

    /// Only what differs from `before` goes into the file, which another window may have changed since it was read.
    pub fn store_changes(&self, before: &Self, storage: &Storage) -> Result<(), FileError> {
        fn carry_over<T: PartialEq>(stored: &mut T, before: T, now: T) {
            if now != before {
                *stored = now;
            }
        }
        let mut merged = Self::read(storage).0;
        carry_over(&mut merged.interface_scale, before.interface_scale, self.interface_scale);
        carry_over(&mut merged.full_screen, before.full_screen, self.full_screen);
        carry_over(&mut merged.animation_speed, before.animation_speed, self.animation_speed);
        carry_over(&mut merged.volumes, before.volumes, self.volumes);
        carry_over(&mut merged.tables, before.tables, self.tables);
        carry_over(&mut merged.confirm_warnings, before.confirm_warnings, self.confirm_warnings);
        carry_over(&mut merged.way_to_fight, before.way_to_fight, self.way_to_fight);
        carry_over(&mut merged.open_table, before.open_table, self.open_table);
        merged.keys.make_changes(&before.keys, &self.keys);
        let advanced = self.lessons.iter().filter(|&(lesson, bookmark)| before.lessons.get(lesson) != Some(bookmark));
        merged.lessons.extend(advanced.map(|(lesson, &bookmark)| (lesson.clone(), bookmark)));
        self.results.iter().for_each(|(scenario, result)| merged.keep_if_best(scenario, result.clone()));
        let text = ron::ser::to_string_pretty(&merged, ron::ser::PrettyConfig::new().compact_arrays(true))
            .expect("settings hold only what RON can write");
        make_folder_for(&storage.settings_file())?;
        files::write(&storage.settings_file(), Kind::Settings, text + "\n")
    }
}
