//! Finding the name that was meant, when what was typed is none exactly.

use std::collections::HashMap;

use super::{did_you_mean, fold, list, tidy};

/// Names by their looser forms.
#[derive(Clone, Debug, Default)]
pub struct Spellings {
    names: Vec<String>,
    by_form: [HashMap<String, Vec<usize>>; FORMS.len()],
}

/// From the strictest. The first that any name has decides.
const FORMS: [fn(&str) -> String; 3] = [fold, caseless, bare];

/// GIESSEN is Gießen.
fn caseless(name: &str) -> String {
    tidy(&caseless::default_case_fold_str(&fold(name)))
}

/// With no accents or typographic marks: "Pont lEveque" is Pont-l’Évêque.
fn bare(name: &str) -> String {
    let plain = deunicode::deunicode(&tidy(name)).to_ascii_lowercase().replace(['\'', '`'], "");
    tidy(&plain.replace(|letter: char| !letter.is_ascii_alphanumeric(), " "))
}

impl Spellings {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut spellings = Self::default();
        names.into_iter().for_each(|name| spellings.add(name));
        spellings
    }

    pub fn add(&mut self, name: &str) {
        if !self.by_form[0].contains_key(&fold(name)) {
            for (form, names) in FORMS.iter().zip(&mut self.by_form) {
                names.entry(form(name)).or_default().push(self.names.len());
            }
            self.names.push(name.into());
        }
    }

    fn fitting(&self, typed: &str) -> &[usize] {
        let mut forms = FORMS.iter().map(|form| form(typed)).zip(&self.by_form);
        forms.find_map(|(form, names)| names.get(&form).filter(|_| !form.is_empty())).map_or(&[], Vec::as_slice)
    }

    /// If only one fits.
    pub fn meant_by(&self, typed: &str) -> Option<&str> {
        if let [only] = *self.fitting(typed) { Some(&self.names[only]) } else { None }
    }

    /// If several do, a sentence that names them, with a leading space.
    pub fn tie(&self, typed: &str) -> Option<String> {
        let fitting = Some(self.fitting(typed)).filter(|fitting| fitting.len() > 1)?;
        let names = fitting.iter().take(5).map(|&nth| format!("\"{}\"", self.names[nth]));
        Some(format!(" It fits {}. Write the one that you mean as it is spelt.", list(names)))
    }

    /// The same, or else the likely spelling if there is one.
    pub fn hint(&self, typed: &str) -> String {
        self.tie(typed).unwrap_or_else(|| did_you_mean(typed, self.names.iter().map(String::as_str)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_marks_may_be_left_out() {
        let towns = Spellings::of(["Gießen", "Łódź", "Pont-l’Évêque", "Quatre–Bras", "Οδησσός"]);
        let typed = ["GIESSEN", "lodz", "Pont l'Eveque", "quatre-bras", "ΟΔΗΣΣΟΣ"];
        assert_eq!(typed.map(|name| towns.meant_by(name).unwrap()), towns.names[..]);
        assert_eq!(["Giesen", "", "?"].map(|name| towns.meant_by(name)), [None; 3]);
    }

    #[test]
    fn the_stricter_form_decides_and_a_tie_is_named() {
        let towns = Spellings::of(["Gießen", "Gîessen", "Münster", "Munster", "Bâle", "Balé"]);
        assert_eq!(["GIESSEN", "munster"].map(|name| towns.meant_by(name)), [Some("Gießen"), Some("Munster")]);
        assert_eq!(towns.meant_by("Bale"), None);
        assert!(towns.hint("Bale").contains("\"Bâle\" and \"Balé\""));
    }
}
