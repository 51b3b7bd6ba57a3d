//! A side's supply bases: towns, and hexes on the map's edge.

use egui::Ui;

use super::place::hex;
use crate::app::editor::{EditForm, fields};
use crate::app::theme::widgets;
use crate::map::{Cell, Map};
use crate::scenario::edit::same;

pub fn bases(form: &mut EditForm, ui: &mut Ui, index: usize) {
    let (towns, theatre, side) = (form.town_names(), form.work.built.theatre.clone(), &form.work.scenario.sides[index]);
    let commander = side.commands.iter().position(|command| same(&command.name, &side.commander));
    let home = commander.and_then(|commander| form.built_command(index, commander)).map(|command| command.cell());
    let bases = &mut form.work.scenario.sides[index].bases;
    widgets::section(ui, "Supply bases");
    ui.label(widgets::muted("Its cities are bases too. With neither, it uses its commander's starting town."));
    fields::list(ui, "base", bases, |ui, base| {
        match base.parse::<Cell>().ok().filter(|_| theatre.map.town_named(base).is_none()) {
            Some(was) => {
                let mut cell = was;
                hex(ui, "Edge hex", &mut cell);
                if cell != was {
                    *base = cell.to_string();
                }
            }
            None => fields::pick(ui, "Base", base, &towns),
        }
    });

    bases.extend(widgets::choose(ui, "New base", "Add a town…", || fields::by_name(towns())));
    let edges = || nearest_edges(&theatre.map, home.unwrap_or_default());
    bases.extend(widgets::choose(ui, "New edge base", "Add an edge of the map…", edges));
}

/// For each edge that has any land, its hex nearest to `home`, and the edge's name.
fn nearest_edges(map: &Map, home: Cell) -> Vec<(String, String)> {
    let row = |row| (0..map.width).map(|col| Cell::new(col, row)).collect::<Vec<_>>();
    let column = |col| (0..map.height).map(|row| Cell::new(col, row)).collect();
    let edges =
        [("North", row(0)), ("East", column(map.width - 1)), ("South", row(map.height - 1)), ("West", column(0))];
    let nearest = |(name, cells): (&str, Vec<Cell>)| {
        let land = cells.into_iter().filter(|&cell| map.is_land(cell));
        let cell = land.min_by_key(|cell| cell.col.abs_diff(home.col) + cell.row.abs_diff(home.row))?;
        Some((cell.to_string(), name.to_owned()))
    };
    edges.into_iter().filter_map(nearest).collect()
}
