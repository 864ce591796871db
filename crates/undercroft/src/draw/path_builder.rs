//! Writes and parses SVG path data.

use super::picture::UNIT;
use super::plane::{Point, get_cell_corners, vec2};
use super::viewport::Viewport;
use crate::{Cell, Grid, Rect};

/// Takes points in plane coordinates and writes path data in [`UNIT`]s.
#[derive(Clone)]
pub(super) struct PathBuilder {
    text: Vec<u8>,
    factor: f64,
    offset: Point,
    cursor: [i32; 2],
}

impl PathBuilder {
    pub fn new(viewport: &Viewport) -> Self {
        Self {
            text: Vec::new(),
            factor: viewport.scale / UNIT,
            offset: viewport.offset() * (1.0 / UNIT),
            cursor: [0; 2],
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn into_string(self) -> String {
        String::from_utf8(self.text).expect("paths are ASCII")
    }

    pub fn move_to(&mut self, point: Point) {
        self.cursor = self.to_units(point);
        self.write_command(b'M', &self.cursor.clone());
    }

    pub fn line_to(&mut self, point: Point) {
        let [dx, dy] = self.to_relative_units(point);
        match (dx, dy) {
            (0, 0) => {}
            (_, 0) => self.write_command(b'h', &[dx]),
            (0, _) => self.write_command(b'v', &[dy]),
            _ => self.write_command(b'l', &[dx, dy]),
        }
        self.advance_cursor([dx, dy]);
    }

    pub fn curve_to(&mut self, control: Point, point: Point) {
        let ([cx, cy], [dx, dy]) = (self.to_relative_units(control), self.to_relative_units(point));
        self.write_command(b'q', &[cx, cy, dx, dy]);
        self.advance_cursor([dx, dy]);
    }

    pub fn add_line(&mut self, from: Point, to: Point) {
        self.move_to(from);
        self.line_to(to);
    }

    pub fn add_polyline(&mut self, points: &[Point]) {
        if let Some((&first, remaining)) = points.split_first() {
            self.move_to(first);
            remaining.iter().for_each(|&point| self.line_to(point));
        }
    }

    pub fn add_polygon(&mut self, points: &[Point]) {
        self.add_polyline(points);
        self.text.push(b'z');
    }

    pub fn add_circle(&mut self, center: Point, radius: f64) {
        const TAN_SIXTEENTH_TURN: f64 = std::f64::consts::SQRT_2 - 1.0;
        let mut radial = vec2(radius, 0.0);
        self.move_to(center + radial);
        for _ in 0..8 {
            let control = radial + radial.perpendicular() * TAN_SIXTEENTH_TURN;
            radial = (radial + radial.perpendicular()) * std::f64::consts::FRAC_1_SQRT_2;
            self.curve_to(center + control, center + radial);
        }
        self.text.push(b'z');
    }

    pub fn add_cell(&mut self, grid: Grid, cell: Cell) {
        self.add_cell_polygon(grid, get_cell_corners(grid, cell).collect());
    }

    pub fn add_cells(&mut self, grid: Grid, bounds: Rect) {
        bounds.cells().for_each(|cell| self.add_cell(grid, cell));
    }

    /// Adds a polygon along cell boundaries. On a square grid, `corners` are snapped to pixels.
    pub fn add_cell_polygon(&mut self, grid: Grid, mut corners: Vec<Point>) {
        if grid == Grid::Square {
            corners.iter_mut().for_each(|corner| *corner = self.snap_to_pixel_corner(*corner));
        }
        self.add_polygon(&corners);
    }

    /// The nearest pixel corner, where a fill's edge needs no anti-aliasing.
    fn snap_to_pixel_corner(&self, point: Point) -> Point {
        let scale = self.factor * UNIT;
        vec2(round_half_up(point.x * scale), round_half_up(point.y * scale)) * (1.0 / scale)
    }

    /// The nearest pixel centre, where a 1-pixel line needs no anti-aliasing.
    pub fn snap_to_pixel_center(&self, point: Point) -> Point {
        self.snap_to_pixel_corner(point) + vec2(0.5, 0.5) * (1.0 / (self.factor * UNIT))
    }

    /// Compiles `path_data` for repeated use. It has absolute `M`, `L` and `Q` commands, and `O x y radius` for a
    /// circle; one of its units is `size` plane units.
    pub fn compile_stamp(&self, path_data: &str, size: f64) -> Stamp {
        let mut path = Self { text: Vec::new(), offset: vec2(0.0, 0.0), ..*self };
        let mut subpaths = Vec::new();
        let mut start = [0; 2];
        for (command, numbers) in parse_path_commands(path_data) {
            let point = |i: usize| vec2(numbers[i].into(), numbers[i + 1].into()) * size;
            if matches!(command, b'M' | b'O') {
                subpaths.push((start, std::mem::take(&mut path.text)));
            }
            match command {
                b'M' => {
                    start = path.to_units(point(0));
                    path.cursor = start;
                }
                b'O' => {
                    let radius = f64::from(numbers[2]) * size;
                    start = path.to_units(point(0) + vec2(radius, 0.0));
                    path.add_circle(point(0), radius);
                    let first_curve_index = path.text.iter().position(|&byte| byte == b'q');
                    path.text.drain(..first_curve_index.unwrap_or(0));
                }
                b'L' => path.line_to(point(0)),
                b'Q' => path.curve_to(point(0), point(2)),
                _ => path.text.push(b'z'),
            }
        }
        subpaths.push((start, path.text));
        subpaths.retain(|(_, text)| !text.is_empty());
        Stamp { subpaths }
    }

    pub fn add_stamp(&mut self, stamp: &Stamp, point: Point) {
        let [x, y] = self.to_units(point);
        for ([dx, dy], text) in &stamp.subpaths {
            self.write_command(b'M', &[x.wrapping_add(*dx), y.wrapping_add(*dy)]);
            self.text.extend_from_slice(text);
        }
    }

    fn to_units(&self, point: Point) -> [i32; 2] {
        [
            (round_half_up(point.x * self.factor) - self.offset.x) as i32,
            (round_half_up(point.y * self.factor) - self.offset.y) as i32,
        ]
    }

    fn to_relative_units(&self, point: Point) -> [i32; 2] {
        let [x, y] = self.to_units(point);
        [x.wrapping_sub(self.cursor[0]), y.wrapping_sub(self.cursor[1])]
    }

    fn advance_cursor(&mut self, [dx, dy]: [i32; 2]) {
        self.cursor = [self.cursor[0].wrapping_add(dx), self.cursor[1].wrapping_add(dy)];
    }

    /// Formats integers manually, because `write!` would dominate the cost of a frame.
    fn write_command(&mut self, letter: u8, numbers: &[i32]) {
        self.text.push(letter);
        for (index, &number) in numbers.iter().enumerate() {
            if number < 0 {
                self.text.push(b'-');
            } else if index > 0 {
                self.text.push(b' ');
            }
            let first = self.text.len();
            let mut remaining = number.unsigned_abs();
            loop {
                self.text.push(b'0' + (remaining % 10) as u8);
                remaining /= 10;
                if remaining == 0 {
                    break;
                }
            }
            self.text[first..].reverse();
        }
    }
}

fn round_half_up(value: f64) -> f64 {
    (value + 0.5).floor()
}

/// Subpaths, each a start offset and relative path data, so that an instance is a byte copy.
pub(super) struct Stamp {
    subpaths: Vec<([i32; 2], Vec<u8>)>,
}

/// The commands of `path`: each letter with its up to four integer arguments.
pub(crate) fn parse_path_commands(path: &str) -> impl Iterator<Item = (u8, [i32; 4])> {
    let mut bytes = path.bytes().peekable();
    std::iter::from_fn(move || {
        let letter = bytes.find(u8::is_ascii_alphabetic)?;
        let mut numbers = [0; 4];
        for number in &mut numbers {
            bytes.next_if_eq(&b' ');
            let sign = if bytes.next_if_eq(&b'-').is_some() { -1 } else { 1 };
            while let Some(digit) = bytes.next_if(u8::is_ascii_digit) {
                *number = *number * 10 + sign * i32::from(digit - b'0');
            }
        }
        Some((letter, numbers))
    })
}
