use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Failure, Start, complain, say};
use crate::ai;
use crate::files::{self, Encoding};
use crate::game::report::Report;
use crate::game::{Game, Level, Player};
use crate::model::Measure;
use crate::model::sheet::{self, LineError, Sheet};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    start: Start,
    /// An order sheet
    #[arg(long, value_name = "SHEET")]
    orders: Option<PathBuf>,
    /// The encoding of the sheet, such as windows-1252 [default: UTF-8, or what its byte-order mark says]
    #[arg(long, value_name = "LABEL", value_parser = files::encoding_named)]
    orders_encoding: Option<Encoding>,
    /// How many turns to play [default: to the end]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// How battles are settled [default: quick, or a single battle's own measure]
    #[arg(long, value_enum, value_name = "HOW")]
    battles: Option<Battles>,
    /// Report only what this side knows [default: the umpire's report]
    #[arg(long, value_name = "SIDE")]
    view: Option<String>,
    /// Save the game afterwards
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Battles {
    Quick,
    Hex,
    Ruler,
}

/// Each side's level. One that a save gives to the computer stays its own, unless the sheet has orders for it.
fn computer_players(game: &Game, named: &[Option<Level>], sheet: &Sheet) -> Vec<Option<Level>> {
    let theatre = game.theatre();
    let saved_level = |side| if let Player::Computer(level) = game.player(side) { Some(level) } else { None };
    let mut levels: Vec<Option<Level>> = theatre.side_ids().map(saved_level).collect();
    let ordered = sheet.iter().map(|entry| theatre.army_list.side_of(entry.order.command));
    for side in ordered.chain(sheet.requests.iter().map(|request| request.gathering.side)) {
        levels[side.index()] = named[side.index()];
    }
    levels
}

impl Run {
    fn sheet_text(&self) -> Result<String, Failure> {
        let Some(path) = &self.orders else { return Ok(String::new()) };
        let text = files::decode(&files::read(path)?, self.orders_encoding);
        Ok(text.map_err(|cause| cause.in_file(path, "--orders-encoding"))?)
    }

    pub fn run(self) -> Result<(), Failure> {
        let resolve = |game: &mut Game| match self.battles {
            Some(Battles::Quick) if game.battle().is_none() => game.resolve_turn(),
            Some(Battles::Hex) => ai::field::resolve_turn(game, Some(Measure::Hex)),
            Some(Battles::Ruler) => ai::field::resolve_turn(game, Some(Measure::Ruler)),
            Some(Battles::Quick) | None => ai::field::resolve_turn(game, None),
        };
        let mut game = self.start.game_from(self.start.text.open(&self.start.game)?, 1)?;
        let named = self.start.seat_computers(&mut game)?;
        let viewer = self.view.as_deref().filter(|side| crate::text::fold(side) != "all");
        let viewer = viewer.map(|side| game.theatre().side_named(side)).transpose()?;
        let file = self.orders.clone().unwrap_or_default().to_string_lossy().into_owned();
        let in_sheet = |error: LineError| error.in_file(&file);
        let text = self.sheet_text()?;
        let sheet = sheet::read(game.theatre(), &text)
            .map_err(|errors| errors.0.into_iter().map(in_sheet).collect::<Vec<_>>().join("\n"))?;
        let levels = game.theatre().side_ids().zip(computer_players(&game, &named, &sheet));
        let computers: Vec<_> = levels.filter_map(|(side, level)| Some((side, level?))).collect();
        let mut report = Report::default();
        report.note_result(&game);
        // A turn that was saved before a battle has had its orders, and is the first to be finished.
        let under_way = game.is_in_mid_turn() && self.turns != Some(0);
        if under_way {
            resolve(&mut game);
            report.add_last_turn(&game, viewer);
        }
        for played in 0..self.turns.unwrap_or(u32::MAX) - u32::from(under_way) {
            if game.outcome().is_some() {
                break;
            }
            ai::write_orders_together(&mut game, &computers);
            for (line, remark) in ai::planner::submit_sheet(&mut game, &sheet, played == 0).map_err(in_sheet)? {
                complain(format!("{file}:{line}:1: warning: {remark}"));
            }
            resolve(&mut game);
            report.add_last_turn(&game, viewer);
        }
        let saved = self.save.as_deref().map(|path| game.save(path)).transpose();
        say(if self.json { report.to_json() } else { report.to_string() })?;
        saved.map(drop).map_err(Failure::from)
    }
}
