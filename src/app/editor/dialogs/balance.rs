//! The balance run: its progress, its tally and a plot of its games.

use egui::{Context, ProgressBar, Ui};
use egui_plot::{Bar, BarChart, HLine, Plot};

use crate::app::editor::{EditForm, EditIntent, fields};
use crate::app::services::Request;
use crate::app::theme::widgets::{self, segment};
use crate::app::theme::{self, livery};
use crate::app::worker::{PATIENCE, Worker};
use crate::editor::balance::{BalanceRun, Played, play_out};
use crate::game::{Game, Level};
use crate::model::{Ending, SideId, wording};
use crate::scenario::Setup;
use crate::text::{capitalised, count, percent};

pub struct Balance {
    setup: Setup,
    games: u32,
    /// For each side.
    levels: Vec<Level>,
    run: Option<BalanceRun>,
    variant: Option<usize>,
    /// What the run was of, and who played it.
    played_by: (Setup, Vec<Level>),
    /// A game that is being played again, to be watched.
    wanted: Option<Worker<Option<Game>>>,
}

impl Balance {
    pub fn new(setup: Setup) -> Self {
        let levels = vec![Level::Cadet; setup.theatre.sides.len()];
        Self {
            played_by: (setup.clone(), Vec::new()),
            setup,
            games: 40,
            levels,
            variant: None,
            run: None,
            wanted: None,
        }
    }

    /// Closing it cancels a run.
    pub fn show(&mut self, form: &mut EditForm, context: &Context) -> bool {
        if let Some(played) = self.wanted.as_ref().and_then(|worker| worker.next(PATIENCE)) {
            self.wanted = None;
            form.intents.extend(played.ok().flatten().map(|game| EditIntent::TestPlay(Request::Play(Box::new(game)))));
        } else if self.wanted.is_some() {
            context.request_repaint();
        }
        let running = self.run.as_ref().is_some_and(BalanceRun::is_running);
        let (done, closed) = widgets::dialog(context, "Balance run", 640.0, |ui| {
            widgets::dialog_body(ui, |ui| {
                ui.add_enabled_ui(!running, |ui| self.choices(ui));
                if let Some(run) = &self.run {
                    let played = run.played();
                    let ending = if run.was_cancelled() { ", then cancelled" } else { "" };
                    let text = format!("{} of {} played{ending}", played.len(), run.games);
                    ui.add(ProgressBar::new(played.len() as f32 / run.games as f32).fill(theme::MARCHING).text(text));
                    if let Some(seed) = run.broken_game() {
                        let text = format!("The game with seed {seed} met a fault in the program, and is left out.");
                        widgets::complaint(ui, &text);
                    }
                    self.results(ui, &played);
                    self.events(ui, &played);
                    self.games_to_watch(ui, &played);
                }
            });
            widgets::buttons(ui, |ui| {
                if ui.add(widgets::primary(if running { "Cancel" } else { "Run" })).clicked() {
                    match self.run.as_ref().filter(|_| running) {
                        Some(run) => run.cancel(),
                        None => {
                            let setup =
                                self.variant.map_or_else(|| self.setup.clone(), |nth| self.setup.in_variant(nth));
                            self.played_by = (setup.clone(), self.levels.clone());
                            self.run = Some(BalanceRun::start(setup, self.levels.clone(), self.games));
                        }
                    }
                }
                ui.add(widgets::secondary("Close")).clicked()
            })
        });
        !(done || closed)
    }

    fn choices(&mut self, ui: &mut Ui) {
        let sizes = [10, 40, 100, 400].map(|games| segment(games, games.to_string(), ""));
        widgets::row(ui, "Games", "", |ui| fields::segmented(ui, 300.0, &mut self.games, sizes));
        let variants = self.setup.source.variants.iter().enumerate().map(|(nth, variant)| (nth, variant.name.as_str()));
        if variants.len() > 0 {
            fields::one_of(ui, "Variant", "", &mut self.variant, &fields::or_none("as it stands", variants));
        }
        for (side, level) in self.setup.theatre.sides.iter().zip(&mut self.levels).filter(|(side, _)| !side.unplayed) {
            let levels = [Level::Marshal, Level::General, Level::Cadet, Level::Random, Level::Idle]
                .map(|level| segment(level, capitalised(level.name()), level.description()));
            widgets::row(ui, &side.name, "The computer player that takes it.", |ui| {
                fields::segmented(ui, 400.0, level, levels)
            });
        }
    }

    fn events(&self, ui: &mut Ui, played: &[Played]) {
        for (nth, event) in self.setup.source.events.iter().enumerate() {
            let mut days: Vec<_> = played.iter().filter_map(|game| game.fired.get(&nth).copied()).collect();
            days.sort_unstable();
            let (games, share) = (count(days.len(), "game"), percent(days.len(), played.len()));
            let date = |&day| self.setup.theatre.calendar.short(day);
            let when = match &days[..] {
                [] => String::new(),
                [first, .., last] if first < last => format!(" From {} to {}.", date(first), date(last)),
                [day, ..] => format!(" On {}.", date(day)),
            };
            let given = |answer| played.iter().filter(|game| game.answered.get(&nth) == Some(&answer)).count();
            let answers =
                event.answers().iter().enumerate().map(|(nth, it)| format!(" “{}”: {}.", it.text, given(nth)));
            ui.label(format!("{} fired in {games} ({share}%).{when}{}", event.name, answers.collect::<String>()));
        }
    }

    fn games_to_watch(&mut self, ui: &mut Ui, played: &[Played]) {
        let theatre = &self.setup.theatre;
        let line = |game: &Played| {
            let result = game
                .winner
                .map_or("a draw".into(), |side| format!("won by {}", wording::coalition_in_words(theatre, side)));
            (
                game.seed,
                format!(
                    "Game {}: {result}, after {}",
                    game.seed,
                    count(game.turns as usize, theatre.calendar.turn.name())
                ),
            )
        };
        let shown = if self.wanted.is_some() { "Playing it again…" } else { "Watch a game…" };
        if let Some(seed) = widgets::choose(ui, "Game to watch", shown, || played.iter().map(line).collect()) {
            let (setup, levels) = self.played_by.clone();
            self.wanted =
                Some(Worker::start("balance", move |outbox| _ = outbox.send(play_out(&setup, &levels, seed, || true))));
        }
    }

    fn results(&self, ui: &mut Ui, played: &[Played]) {
        let theatre = &self.setup.theatre;
        ui.horizontal_wrapped(|ui| {
            for side in theatre.coalitions() {
                let wins = played.iter().filter(|game| theatre.is_friend(side, game.winner)).count();
                let text = format!(
                    "{}: {} ({}%)",
                    wording::coalition(theatre, side),
                    count(wins, "win"),
                    percent(wins, played.len())
                );
                ui.label(widgets::strong(text).color(livery(theatre, side).light));
                ui.add_space(10.0);
            }
            ui.label(count(played.iter().filter(|game| game.winner.is_none()).count(), "draw"));
        });
        let ended = |reason| played.iter().filter(|game| game.reason == reason).count();
        let [broken, condition, time] = [Ending::Broken, Ending::Condition, Ending::Time].map(ended);
        ui.label(format!(
            "Ended by a broken will: {broken}. By a condition: {condition}. On the score, at the last turn: {time}."
        ));
        let mut turns: Vec<u32> = played.iter().map(|game| game.turns).collect();
        turns.sort_unstable();
        if let [shortest, .., longest] = turns[..] {
            let (unit, usual) = (theatre.calendar.turn.name(), turns[turns.len() / 2]);
            ui.label(format!(
                "They lasted from {shortest} to {}, and half were over after {usual}.",
                count(longest as usize, unit)
            ));
        }
        let lead = |game: &Played| {
            let rivals = theatre.rivals(SideId(0));
            game.scores[0] as f64 - rivals.map(|side| game.scores[side.index()]).max().unwrap_or(0) as f64
        };
        let mut games: Vec<&Played> = played.iter().collect();
        games.sort_by(|one, other| lead(other).total_cmp(&lead(one)));
        let first = wording::coalition_in_words(theatre, SideId(0));
        let key = format!("There is one bar to a game, in its winner's colour. Above the line, {first} scored most.");
        ui.label(widgets::muted(key));
        let colour = |game: &Played| game.winner.map_or(theme::MUTED, |side| livery(theatre, side).light);
        let bar = |(place, game): (usize, &&Played)| Bar::new(place as f64, lead(game)).width(0.8).fill(colour(game));
        let chart = BarChart::new("games", games.iter().enumerate().map(bar).collect()).allow_hover(false);
        let plot = Plot::new("balance")
            .height(240.0)
            .x_axis_label(format!("Games, from the best for {first} to the worst"))
            .x_axis_formatter(|_, _| String::new())
            .y_axis_label(format!("The lead of {first}, in points"))
            .y_axis_formatter(|mark, _| {
                if mark.value == 0.0 { "0".into() } else { format!("{:+}", (mark.value * 10.0).round() / 10.0) }
            })
            .y_axis_min_width(36.0)
            .show_grid([false, true])
            .include_y(-1.0)
            .include_y(1.0);
        widgets::quiet_plot(plot).show(ui, |plot| {
            plot.bar_chart(chart);
            plot.hline(HLine::new("level", 0.0).color(theme::TEXT).allow_hover(false));
        });
    }
}
