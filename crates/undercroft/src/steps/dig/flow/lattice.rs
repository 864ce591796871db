//! `flow lattice`: one room to a slot, and doors in the middle of its sides.
//!
//! The layout runs on a small model in which every slot holds a 3x3 room and passages keep to the slots'
//! centre lines. This module converts to that model and back.

use super::layout::model::{LATTICE_PITCH, Layout, Port, RoomBox, get_heading, get_port_point};
use crate::dungeon::Shape;
use crate::geometry::{Cell, Mask, Rect};

#[derive(Clone, Copy)]
pub(super) struct Lattice {
    /// The size of a slot, with its walls. Slot (0, 0) starts at the map's top left cell.
    pub slot_size: Cell,
    /// The width of passages.
    pub width: i32,
}

impl Lattice {
    /// The floor of a room that fills its slot.
    pub(super) fn get_room_size(self) -> Cell {
        self.slot_size - Cell::new(2, 2)
    }

    /// The top left cell of a rectangle of `size` in the middle of a slot.
    fn center_in_slot(self, slot: Cell, size: Cell) -> Cell {
        let Cell { x: w, y: h } = self.slot_size;
        Cell::new(slot.x * w + (w - size.x) / 2, slot.y * h + (h - size.y) / 2)
    }

    /// Keeps only the ports on the slot's centre lines, and none if the room does not fit a slot.
    pub(super) fn keep_central_ports(self, room: &mut RoomBox) {
        let fits = room.size.x <= self.get_room_size().x && room.size.y <= self.get_room_size().y;
        let offset = self.center_in_slot(Cell::default(), Cell::new(self.width, self.width))
            - self.center_in_slot(Cell::default(), room.size);
        for (side, ports) in room.ports.iter_mut().enumerate() {
            ports.retain(|port| fits && port.offset == if side % 2 == 0 { offset.y } else { offset.x });
        }
    }

    pub(super) fn explain_misfit(self, room: &str, shape: &Shape, degree: usize) -> String {
        let Cell { x: w, y: h } = self.slot_size;
        format!(
            "{room} needs {} of its sides open in the middle and at most {}x{} cells to fit a {w}x{h} slot, which this `{}` does not give; change it, or raise the lattice's `w` and `h`",
            degree.max(1),
            w - 2,
            h - 2,
            shape.name()
        )
    }

    /// The position in the model of the slot that holds `cell`.
    pub(super) fn get_anchor(self, cell: Cell) -> Cell {
        Cell::new(cell.x / self.slot_size.x * LATTICE_PITCH + 1, cell.y / self.slot_size.y * LATTICE_PITCH + 1)
    }

    pub(super) fn get_slot(self, cell: Cell) -> Cell {
        Cell::new(cell.x / self.slot_size.x, cell.y / self.slot_size.y)
    }

    pub(super) fn create_model_room(room: &RoomBox) -> RoomBox {
        let ports = room.ports.each_ref().map(|ports| ports.iter().map(|_| Port { offset: 1, depth: 0 }).collect());
        RoomBox { size: Cell::new(3, 3), ports, anchor: room.anchor }
    }

    /// The model of the map, in which each slot with an obstacle is blocked.
    pub(super) fn create_model_obstacles(self, obstacles: &Mask) -> Mask {
        let Cell { x: w, y: h } = self.slot_size;
        let slots = Rect::new(0, 0, obstacles.bounds().w / w, obstacles.bounds().h / h);
        let mut model = Mask::new(slots.w * LATTICE_PITCH + 1, slots.h * LATTICE_PITCH + 1);
        for slot in slots.cells().filter(|slot| obstacles.intersects_rect(Rect::new(slot.x * w, slot.y * h, w, h))) {
            model.fill_rect(Rect::new(slot.x * LATTICE_PITCH + 1, slot.y * LATTICE_PITCH + 1, 3, 3));
        }
        model
    }

    /// The size of a map whose model has this interior.
    pub(super) fn get_map_size(self, interior: Cell) -> Cell {
        Cell::new(
            (interior.x + LATTICE_PITCH) / LATTICE_PITCH * self.slot_size.x,
            (interior.y + LATTICE_PITCH) / LATTICE_PITCH * self.slot_size.y,
        )
    }

    /// Converts a layout of the model to one of the map. `ends` holds the two rooms of each path.
    pub(super) fn expand_layout(self, layout: &mut Layout, rooms: &[&RoomBox], ends: impl Iterator<Item = [usize; 2]>) {
        let get_slot = |cell: Cell| Cell::new(cell.x / LATTICE_PITCH, cell.y / LATTICE_PITCH);
        for (rect, room) in layout.rects.iter_mut().flatten().zip(rooms) {
            let origin = self.center_in_slot(get_slot(rect.top_left()), room.size);
            *rect = Rect::new(origin.x, origin.y, room.size.x, room.size.y);
        }
        for (path, ends) in layout.paths.iter_mut().zip(ends) {
            let last = path.len() - 1;
            let sides = [get_heading(path[0], path[1]), get_heading(path[last], path[last - 1])];
            path.iter_mut()
                .for_each(|point| *point = self.center_in_slot(get_slot(*point), Cell::new(self.width, self.width)));
            for ((index, room), side) in [0, last].into_iter().zip(ends).zip(sides) {
                let rect = layout.rects[room].expect("the layout is complete");
                path[index] = get_port_point(rect, side, rooms[room].ports[side][0].offset, self.width);
            }
        }
    }
}
