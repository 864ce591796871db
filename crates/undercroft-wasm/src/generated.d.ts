// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test -p undercroft-wasm --all-features`.

/**
 * A bitmap to stretch, without smoothing, over a rectangle of the picture's pixels.
 */
export type Backdrop = {
/**
 * The source bitmap.
 */
image: Bitmap,
/**
 * The rectangle's left.
 */
x: number,
/**
 * Its top.
 */
y: number,
/**
 * Its width.
 */
w: number,
/**
 * Its height.
 */
h: number, };

/**
 * A bar of a histogram, where `x` and `y` are equal, or a point of a scatter plot.
 */
export type Bin = {
/**
 * The values of the first metric that fall here.
 */
x: Span,
/**
 * The values of the second metric that fall here.
 */
y: Span,
/**
 * How many maps fall here.
 */
maps: number,
/**
 * How many of those match the search.
 */
matches: number, };

/**
 * Opaque pixels.
 */
export type Bitmap = {
/**
 * In pixels.
 */
width: number,
/**
 * In pixels.
 */
height: number, };

/**
 * Red, green, blue and opacity. Displayed and serialised as CSS.
 */
export type Color = string;

/**
 * The candidates for the word at the cursor. The editor filters them by the typed prefix.
 */
export type Completion = {
/**
 * The start offset of that word, in UTF-16 units.
 */
from: number,
/**
 * The end offset, exclusive.
 */
to: number,
/**
 * The items that are valid there.
 */
offers: Array<CompletionItem>,
/**
 * Whether a word that is not among `offers` is valid there too, as the kind of a `place` is.
 */
acceptsAnyWord: boolean, };

/**
 * A completion item.
 */
export type CompletionItem = {
/**
 * What to insert. A parameter's name comes with its `=`.
 */
text: string,
/**
 * The help text.
 */
help: string, };

/**
 * The direction of a move. Square grids have no diagonal moves. Hex grids have no cell due north or south, so there
 * those two zigzag along a column, taking the other diagonal where one is blocked.
 */
export type Direction = "north" | "south" | "east" | "west" | "north_east" | "north_west" | "south_east" | "south_west";

/**
 * The result of an edit.
 */
export type Edited = {
/**
 * The new recipe. It parses.
 */
text: string,
/**
 * The line of the changed step, from 1.
 */
line: number, };

/**
 * Something that [`set_field`](super::set_field) can change.
 */
export type Field = {
/**
 * The name to set it by.
 */
name: string,
/**
 * The help text.
 */
help: string,
/**
 * Its value as written, or else its default, or else nothing.
 */
text: string,
/**
 * Whether the value is explicit in the recipe.
 */
written: boolean,
/**
 * Whether to show it even if it is not written.
 */
primary: boolean, } & ({ "type": "range",
/**
 * The lower bound of the value.
 */
low: number,
/**
 * The upper bound of the value; equal to `low` for a constant.
 */
high: number,
/**
 * The slider's minimum.
 */
min: number,
/**
 * The slider's maximum: the largest typical value, not the parameter's limit.
 */
max: number,
/**
 * `%` or nothing.
 */
unit: string,
/**
 * Whether the slider has one handle instead of two.
 */
single: boolean, } | { "type": "choice",
/**
 * Its entries; an empty one unsets the field.
 */
options: Array<string>, } | { "type": "names",
/**
 * The names.
 */
options: Array<string>, } | { "type": "sequence",
/**
 * The names.
 */
options: Array<string>, } | { "type": "quoted" } | { "type": "text",
/**
 * Suggestions.
 */
options: Array<string>, } | { "type": "art" });

/**
 * The recipe, seed and level that a file holds.
 */
export type FileContents = {
/**
 * The recipe's text, without the metadata line. It may have errors.
 */
recipe: string,
/**
 * The seed, if the file has one.
 */
seed?: string,
/**
 * The level, if the file has one.
 */
level?: number, };

/**
 * What can be added to a `flow`, and its rooms.
 */
export type FlowControls = {
/**
 * Its named rooms.
 */
rooms: Array<FlowRoom>,
/**
 * The rooms that [`join_rooms`](super::join_rooms) accepts.
 */
joinableRooms: Array<string>,
/**
 * A name that no room has.
 */
newRoomName: string,
/**
 * The doors that a join can have, with the default first.
 */
doors: Array<string>,
/**
 * The lines that [`add_flow_line`](super::add_flow_line) accepts.
 */
addableLines: Array<MenuEntry>, };

/**
 * A named room of a flow.
 */
export type FlowRoom = {
/**
 * Its name, in lower case.
 */
name: string,
/**
 * The first line that names it.
 */
line: number,
/**
 * How that line names it.
 */
origin: RoomOrigin, };

/**
 * A highlighted token.
 */
export type Highlight = {
/**
 * The start offset, in UTF-16 units.
 */
from: number,
/**
 * The end offset, exclusive.
 */
to: number,
/**
 * Its category.
 */
role: TokenKind, };

/**
 * The distribution of one metric over the maps that have it.
 */
export type Histogram = {
/**
 * The metric.
 */
metric: Metric,
/**
 * Its help text.
 */
help: string,
/**
 * The least and greatest values seen.
 */
range: Span,
/**
 * The exact mean.
 */
mean: number,
/**
 * Bins of one width from the least value to the greatest, empty ones included.
 */
bars: Array<Bin>, };

/**
 * Help for one word. Its texts mark code with backticks.
 */
export type HoverInfo = {
/**
 * The start offset of the word, in UTF-16 units.
 */
from: number,
/**
 * The end offset, exclusive.
 */
to: number,
/**
 * The name of the step, kind, parameter or metric.
 */
title: string,
/**
 * The help text.
 */
help: string,
/**
 * The accepted kinds, parameters or values.
 */
details: string, };

export type InspectedRoom = { id: number,
/**
 * The number that the picture shows.
 */
number: number, name: string | null, shape: string, line: number, pinned: boolean, bounds: Rect, };

export type Inspection = { cell: Cell,
/**
 * The name of the thing on the cell, or else of its tile.
 */
what: string, room: InspectedRoom | null,
/**
 * The recipe line that created the cell.
 */
line: number | null, };

/**
 * The kinds of issue that a seed can have, most severe first.
 */
export type IssueKind = "failed" | "fell_short" | "rerolled";

/**
 * A path in one style. Fills follow the non-zero rule, and joins are round.
 */
export type Layer = {
/**
 * SVG path text, in [`UNIT`]s.
 */
path: string,
/**
 * The colour of the stroke or the fill.
 */
color: Color,
/**
 * The stroke's width in [`UNIT`]s; without one the path is filled.
 */
stroke: number | null,
/**
 * Whether the stroke's ends are round.
 */
round: boolean, };

/**
 * One entry of a legend.
 */
export type LegendEntry = {
/**
 * The entry's name. It may be a thing kind or a label from the recipe, so treat it as untrusted text.
 */
label: string,
/**
 * The sample.
 */
picture: PictureData, };

export type LevelInfo = { grid: Grid, level: number, keys: number, smallKeys: number, shortest: number | null, };

/**
 * The result of a [`Selection`].
 */
export type Listing = {
/**
 * How many seeds are selected.
 */
selected: number,
/**
 * How many of them can be listed: a bin's matches if it has any, and otherwise examples.
 */
available: number,
/**
 * The selected bar or point.
 */
bin: Bin | null,
/**
 * The search narrowed to the selected bar or point, if that holds any match.
 */
search: string | null,
/**
 * The first of the available seeds.
 */
rows: Array<Row>, };

export type MapSummary = { recipe: string, seed: string, level: number, grid: Grid, width: number, height: number,
/**
 * The map's size in plane coordinates.
 */
extent: Point,
/**
 * The number of events in its replay.
 */
events: number, notes: Array<Note>, };

/**
 * A step that can be added.
 */
export type MenuEntry = {
/**
 * Its verb.
 */
verb: string,
/**
 * The step's help text.
 */
help: string, };

/**
 * One of the fields of [`Metrics`].
 */
export type Metric = "rooms" | "floor" | "regions" | "loops" | "dead_ends" | "doors" | "locks" | "path";

/**
 * How to sort rows. Ties go to the lower seed, and rows that lack the metric come last.
 */
export type Order = {
/**
 * What to sort by; with none, rows are in seed order.
 */
metric: Metric | null,
/**
 * Whether the metric's greatest value comes first.
 */
descending: boolean, };

/**
 * How a game ends.
 */
export type Outcome = "won" | "lost";

/**
 * An analysis drawn over the map.
 */
export type Overlay = "distance" | "regions" | "solution" | "graph" | "classes";

/**
 * Paint the background, then the bitmap, then the layers in order.
 */
export type PictureData = {
/**
 * In pixels.
 */
width: number,
/**
 * In pixels.
 */
height: number,
/**
 * Covers the whole picture.
 */
background: Color,
/**
 * The cells, when they are too small or too many for paths.
 */
bitmap: Backdrop | null,
/**
 * Bottom first.
 */
layers: Array<Layer>, };

/**
 * A point in plane or pixel coordinates.
 */
export type Point = {
/**
 * To the right.
 */
x: number,
/**
 * Down.
 */
y: number, };

/**
 * A `Printout` without its picture, whose bitmap serde skips.
 */
export type PrintoutLabels = { legend: Array<LegendEntry>, caption: string, };

/**
 * A rectangle of cells.
 */
export type Rect = {
/**
 * The leftmost column.
 */
x: number,
/**
 * The top row.
 */
y: number,
/**
 * The number of columns.
 */
w: number,
/**
 * The number of rows.
 */
h: number, };

/**
 * A recipe that requires a search of every map.
 */
export type Requirement = {
/**
 * The new recipe text.
 */
recipe: string,
/**
 * Describes the change to the user.
 */
message: string, };

/**
 * How a room of a flow gets its name.
 */
export type RoomOrigin = "listed" | "implied" | "branch" | "undefined";

/**
 * A seed and its metrics. It serialises as `{"seed": "7", "rooms": 12, ...}`.
 */
export type Row = { seed: string } & Record<Metric, number | null>;

/**
 * Some of a survey's seeds.
 */
export type Selection = "matches" | { "bin": [[Metric, number], [Metric, number]] } | { "trouble": [IssueKind, number] };

/**
 * The values `low` to `high`, both included.
 */
export type Span = {
/**
 * The minimum.
 */
low: number,
/**
 * The maximum.
 */
high: number, };

/**
 * The controls of one step.
 */
export type StepControls = {
/**
 * Its line, from 1.
 */
line: number,
/**
 * The number of enclosing blocks.
 */
depth: number,
/**
 * The line of the `flow` that it is a line of.
 */
flowLine: number | null,
/**
 * The controls that only a `flow` has.
 */
flow: FlowControls | null,
/**
 * Its verb.
 */
verb: string,
/**
 * The step's help text.
 */
help: string,
/**
 * The comment above it, without the `#`.
 */
comment: string,
/**
 * Its kind, if it takes one.
 */
kind: Field | null,
/**
 * The parameters that its kind uses, written or not.
 */
fields: Array<Field>,
/**
 * Whether [`move_step`](super::move_step) can take it up.
 */
canMoveUp: boolean,
/**
 * Whether [`move_step`](super::move_step) can take it down.
 */
canMoveDown: boolean, };

/**
 * All rendering options except the viewport.
 */
export type Style = {
/**
 * The visual theme.
 */
theme?: Theme,
/**
 * The audience, which decides what is redacted.
 */
audience?: Audience,
/**
 * Shown to the game master only.
 */
overlay?: Overlay,
/**
 * Light lines on a dark background in `Theme::Ink`. The other themes are always dark.
 */
dark?: boolean, };

/**
 * The totals so far.
 */
export type Summary = {
/**
 * How many seeds were tried.
 */
seeds: number,
/**
 * How many have a map that satisfies the search.
 */
matches: number,
/**
 * How many have no map.
 */
failed: number,
/**
 * How many have a map with a note.
 */
fell_short: number,
/**
 * How many have a map that took more than one roll.
 */
rerolled: number,
/**
 * The breakdown of `failed`, `fell_short` and `rerolled` by recipe line.
 */
troubles: Array<Trouble>,
/**
 * One for each metric that any map has.
 */
histograms: Array<Histogram>, };

/**
 * The syntactic category of a token.
 */
export type TokenKind = "verb" | "kind" | "name" | "value" | "comment" | "art";

/**
 * The seeds that had one kind of issue at one line of the recipe.
 */
export type Trouble = {
/**
 * The kind of issue.
 */
kind: IssueKind,
/**
 * The recipe line, from 1.
 */
line: number,
/**
 * The number of affected seeds.
 */
seeds: number,
/**
 * The error or note of the first such seed.
 */
message: string | null, };

/**
 * A rectangle of the plane, measured in device pixels.
 */
export type Viewport = {
/**
 * The plane's x at the left edge.
 */
x: number,
/**
 * The plane's y at the top edge.
 */
y: number,
/**
 * Pixels per cell.
 */
scale: number,
/**
 * In pixels.
 */
width: number,
/**
 * In pixels.
 */
height: number, };

/**
 * The player's state.
 */
export type WalkStatus = {
/**
 * The player's cell.
 */
position: Cell,
/**
 * The game is lost at 0.
 */
hitPoints: number,
/**
 * The initial and maximum hit points.
 */
fullHitPoints: number,
/**
 * The keys held, in the order found. A key opens all of its doors.
 */
keys: Array<number>,
/**
 * The small keys held. Each opens one small door.
 */
smallKeys: number,
/**
 * Treasure picked up.
 */
loot: number,
/**
 * Monsters killed.
 */
slain: number,
/**
 * Cells walked. Fighting and searching take turns but no steps.
 */
steps: number,
/**
 * How the game ended, if it has.
 */
outcome: Outcome | null, };
