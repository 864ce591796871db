//! Reads the passages between a flow's rooms from the cells of a finished map.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::{Door, DoorKind, Dungeon};

use super::joins::FlowText;
use crate::oracle::board::{Adjacency, Board, Point, to_cell, to_point};
use crate::oracle::ensure;

#[derive(Clone, Debug)]
pub struct Passage {
    /// Room ids; with a one-way door, in the allowed order.
    pub rooms: [u32; 2],
    /// The doors that every walk along it passes.
    pub doors: Vec<DoorKind>,
    pub has_window: bool,
    /// The number of cells from floor to floor, by orthogonal steps.
    pub cell_count: u32,
}

/// Each connected group of cells outside the flow's rooms that touches two of them is a passage. Other
/// digging steps may add groups that touch fewer, and cells off the direct way.
pub fn find_passages(dungeon: &Dungeon, board: &Board, flow: &FlowText) -> Result<Vec<Passage>, String> {
    let has_other_digging = flow.has_other_digging();
    let mut owners = vec![None; board.area()];
    for room in dungeon.rooms().iter().filter(|room| flow.lines.contains(&room.line)) {
        for cell in room.cells() {
            owners[board.get_index(to_point(cell))] = Some(room.id);
        }
    }
    let windows: BTreeSet<Point> = dungeon.windows().iter().copied().map(to_point).collect();
    ensure!(windows.iter().all(|&point| !board.is_walkable(point)), "a window is walkable");
    let get_owner = |point| owners[board.get_index(point)];
    let list_rooms = |point, adjacency| board.iterate_neighbours(point, adjacency).filter_map(get_owner);
    let is_outside = |point| (board.is_walkable(point) || windows.contains(&point)) && get_owner(point).is_none();

    let labels = board.label_components(Adjacency::Diagonals, is_outside);
    let mut components = BTreeMap::<usize, BTreeSet<Point>>::new();
    for point in board.iterate_points() {
        if let Some(id) = get_owner(point) {
            ensure!(list_rooms(point, Adjacency::Diagonals).all(|other| other == id), "two rooms touch at {point:?}");
        } else if let Some(label) = labels[board.get_index(point)] {
            components.entry(label).or_default().insert(point);
        }
    }

    let mut passages = Vec::new();
    for cells in components.values() {
        let location = cells.first().unwrap();
        let rooms: BTreeSet<u32> = cells.iter().flat_map(|&point| list_rooms(point, Adjacency::Diagonals)).collect();
        let Ok(mut rooms) = <[u32; 2]>::try_from(Vec::from_iter(rooms.clone())) else {
            ensure!(has_other_digging && rooms.len() < 2, "the passage at {location:?} touches the rooms {rooms:?}");
            continue;
        };
        // The cells from room `from` to each cell, without those that `is_removed` accepts.
        let measure = |from: u32, list_neighbours: &dyn Fn(Point) -> Vec<Point>, is_removed: &dyn Fn(Point) -> bool| {
            let touches = |point| list_neighbours(point).into_iter().any(|next| get_owner(next) == Some(from));
            let mut layer: Vec<Point> = cells.iter().copied().filter(|&point| touches(point)).collect();
            let (mut counts, mut count) = (BTreeMap::new(), 1);
            while !layer.is_empty() {
                layer.retain(|&point| {
                    cells.contains(&point) && !is_removed(point) && *counts.entry(point).or_insert(count) == count
                });
                layer = BTreeSet::from_iter(layer.into_iter().flat_map(list_neighbours)).into_iter().collect();
                count += 1;
            }
            counts
        };
        let list_orthogonal = |(x, y): Point| vec![(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
        let list_touching = |point| board.iterate_neighbours(point, Adjacency::Diagonals).collect::<Vec<_>>();
        let [first, second] = rooms;
        let is_cut = |is_removed: &dyn Fn(Point) -> bool| {
            let reached = measure(first, &list_touching, is_removed);
            reached.keys().all(|&point| list_rooms(point, Adjacency::Diagonals).all(|id| id != second))
        };

        let counts = measure(first, &list_orthogonal, &|_| false);
        let ends = counts
            .iter()
            .filter(|&(&point, _)| list_orthogonal(point).into_iter().any(|next| get_owner(next) == Some(second)));
        let cell_count = *ends.map(|(_, count)| count).min().ok_or(format!("the passage at {location:?} is broken"))?;
        let is_wide = dungeon.recipe().contains("clearance=");
        ensure!(
            has_other_digging || is_wide || cell_count as usize == cells.len(),
            "the passage at {location:?} forks or touches itself"
        );

        let (mut doors, mut groups) = (Vec::new(), BTreeSet::new());
        let all_doors = cells.iter().filter_map(|&point| dungeon.door_at(to_cell(point)));
        for door in all_doors.filter(|door| door.group.is_none_or(|group| groups.insert(group))) {
            let is_same = |other: &Door| other == door || door.group.is_some() && other.group == door.group;
            let is_part = |point| dungeon.door_at(to_cell(point)).is_some_and(is_same);
            if !is_cut(&is_part) {
                ensure!(has_other_digging, "there is a way round the door at {:?}", door.cell);
                continue;
            }
            doors.push(door.kind);
            let entrance = to_point(door.sides[0]);
            let is_forward =
                get_owner(entrance) == Some(first) || measure(first, &list_touching, &is_part).contains_key(&entrance);
            if door.kind == DoorKind::OneWay && !is_forward {
                rooms = [second, first];
            }
        }
        let has_window = cells.iter().any(|point| windows.contains(point));
        ensure!(
            !has_window || is_cut(&|point| windows.contains(&point)),
            "there is a way round the window near {location:?}"
        );
        passages.push(Passage { rooms, doors, has_window, cell_count });
    }
    Ok(passages)
}
