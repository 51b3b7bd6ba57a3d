//! The pages of keys: click a key, then press the new one.

use egui::{
    Align, Button, Context, Event, FocusDirection, Id, Key, Layout, RichText, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::app::keys::{Chord, Group, Keymap, Shortcut};
use crate::app::theme::{self, icon, widgets};
use crate::text::list;

const SLOT: egui::Vec2 = vec2(112.0, 24.0);

#[derive(Clone, Default)]
pub struct Bindings {
    stage: Stage,
    /// The control to give the keyboard back to, if it had it.
    return_to: Option<Id>,
}

#[derive(Clone, Default, PartialEq)]
enum Stage {
    #[default]
    Idle,
    /// For a shortcut's first or second key.
    Listening(Shortcut, usize),
    /// It would have these keys, but a rival has one of them.
    Conflict(Shortcut, Vec<Chord>),
    Resetting,
}

impl Bindings {
    /// To be called before the dialog, so that the key does nothing else.
    pub fn listen(&mut self, context: &Context, keymap: &mut Keymap) {
        if let Stage::Listening(shortcut, slot) = self.stage {
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            let is_a_press = |event: &mut Event| matches!(event, Event::Key { pressed: true, .. });
            let presses: Vec<Event> = context.input_mut(|input| input.events.extract_if(.., is_a_press).collect());
            let answer = presses.iter().find_map(|event| match *event {
                Event::Key { key: Key::Escape | Key::Tab, .. } => Some(None),
                Event::Key { key, modifiers, repeat: false, .. } => Chord::of(key, modifiers).map(Some),
                _ => None,
            });
            match answer {
                Some(Some(chord)) => {
                    let mut chords = keymap.keys(shortcut).to_vec();
                    match chords.get_mut(slot) {
                        Some(old) => *old = chord,
                        None => chords.push(chord),
                    }
                    self.offer(keymap, shortcut, chords);
                }
                Some(None) => self.stage = Stage::Idle,
                None => {}
            }
        }
        if self.stage == Stage::Idle
            && let Some(id) = self.return_to
        {
            // It takes a frame for a question to go from over the control.
            self.return_to.take_if(|_| context.memory(|memory| memory.has_focus(id)));
            context.memory_mut(|memory| memory.request_focus(id));
        }
    }

    fn offer(&mut self, keymap: &mut Keymap, shortcut: Shortcut, chords: Vec<Chord>) {
        self.stage = Stage::Idle;
        if keymap.rivals(shortcut, &chords).is_empty() {
            keymap.bind(shortcut, &chords);
        } else {
            self.stage = Stage::Conflict(shortcut, chords);
        }
    }

    pub fn ask_to_reset(&mut self) {
        self.stage = Stage::Resetting;
    }

    pub fn instructions(&self, ui: &mut Ui) {
        ui.label(match self.stage {
            Stage::Listening(..) => {
                widgets::muted("Press the new key, with any modifiers. Esc keeps the old one.").color(theme::GOLD)
            }
            _ => widgets::muted("Click a key to change it. Esc and Tab cannot be bound."),
        });
    }

    pub fn page(&mut self, ui: &mut Ui, group: Group, keymap: &mut Keymap) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for shortcut in group.shortcuts() {
            let row = widgets::panel(theme::CARD, 10, 2).corner_radius(4);
            row.show(ui, |ui| {
                let size = vec2(ui.available_width(), 27.0);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    ui.set_min_size(size);
                    self.row(ui, shortcut, keymap);
                });
            });
        }
        if matches!(self.stage, Stage::Listening(..)) {
            crate::app::keys::suspend(ui);
        }
    }

    fn row(&mut self, ui: &mut Ui, shortcut: Shortcut, keymap: &mut Keymap) {
        let (meaning, chords) = (shortcut.meaning(), keymap.keys(shortcut).to_vec());
        let controls = 2.0 * (SLOT.x + 6.0) + 2.0 * 30.0;
        let label_ends = ui.max_rect().right() - controls;
        ui.label(RichText::new(meaning).size(13.0));
        ui.add_space((label_ends - ui.cursor().left()).max(0.0));
        ui.spacing_mut().button_padding = vec2(3.0, 2.0);
        ui.spacing_mut().interact_size.y = SLOT.y;
        for slot in 0..Keymap::MOST_KEYS {
            let stage = Stage::Listening(shortcut, slot);
            let key = chords.get(slot).map(|chord| chord.label(ui));
            let text = |text: &str, colour| RichText::new(text).font(theme::bold(12.5)).color(colour);
            let button = match &key {
                _ if self.stage == stage => Button::new(text("Press a key", theme::INK)).fill(theme::GOLD),
                Some(key) if keymap.is_changed(shortcut) => Button::new(text(key, theme::GOLD)),
                Some(key) => Button::new(text(key, theme::TEXT)),
                None if slot == 0 => Button::new(text("No key", theme::AMBER)).fill(theme::PANEL),
                None => Button::new("").fill(theme::PANEL),
            };
            let response = ui.add_sized(SLOT, button.truncate());
            let name = format!("{meaning}, key {}: {}", slot + 1, key.as_deref().unwrap_or("none"));
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
            if response.clicked() {
                self.stage = if self.stage == stage { Stage::Idle } else { stage };
                self.return_to = response.has_focus().then_some(response.id);
            }
        }
        if widgets::icon_button(ui, icon::X, &format!("Remove the keys of “{meaning}”"), !chords.is_empty()).clicked()
        {
            self.offer(keymap, shortcut, Vec::new());
        }
        let name = format!("Reset “{meaning}”");
        if widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &name, keymap.is_changed(shortcut)).clicked() {
            self.offer(keymap, shortcut, shortcut.usual_keys().to_vec());
        }
    }

    /// To be called after the dialog, over which it stands.
    pub fn question(&mut self, context: &Context, keymap: &mut Keymap) {
        let answer = match &self.stage {
            Stage::Conflict(shortcut, chords) => settle(context, keymap, *shortcut, chords),
            Stage::Resetting => {
                let text = "Every screen gets its usual keys back.";
                let answer = widgets::question(context, "Reset all keys?", text, &["Reset them", "Cancel"], 1);
                if answer == Some(0) {
                    *keymap = Keymap::default();
                }
                answer
            }
            Stage::Idle | Stage::Listening(..) => None,
        };
        if answer.is_some() {
            self.stage = Stage::Idle;
        }
    }
}

/// Asks who is to have a key. Returns the answer once there is one.
fn settle(context: &Context, keymap: &mut Keymap, shortcut: Shortcut, chords: &[Chord]) -> Option<usize> {
    let rivals = keymap.rivals(shortcut, chords);
    let wanted = chords.iter().filter(|chord| rivals.iter().any(|&rival| keymap.keys(rival).contains(chord)));
    let keys = list(wanted.map(|chord| chord.label(context)));
    let owners = list(rivals.iter().map(|rival| format!("“{}” ({})", rival.meaning(), rival.group().title())));
    let mut text = format!("{keys} is the key of {owners}, which would lose it to “{}”.", shortcut.meaning());

    let mut taken = keymap.clone();
    taken.bind(shortcut, chords);
    // The key given up can go to the rivals only if that takes it from nobody else.
    let spare = keymap.keys(shortcut).iter().copied().find(|old| !chords.contains(old));
    let swapped = spare.and_then(|spare| {
        rivals.iter().try_fold(taken.clone(), |mut swapped, &rival| {
            let is_free = swapped.rivals(rival, &[spare]).is_empty();
            swapped.bind(rival, &[swapped.keys(rival), &[spare]].concat());
            is_free.then_some(swapped)
        })
    });
    let mut answers = vec![("Take it", Some(taken)), ("Cancel", None)];
    if let Some((swapped, spare)) = swapped.zip(spare) {
        text += &format!(" A swap gives {} in return.", spare.label(context));
        answers.insert(0, ("Swap", Some(swapped)));
    }
    let labels: Vec<&str> = answers.iter().map(|answer| answer.0).collect();
    let answer = widgets::question(context, "That key is in use", &text, &labels, labels.len() - 1)?;
    if let Some(chosen) = answers.swap_remove(answer).1 {
        *keymap = chosen;
    }
    Some(answer)
}
