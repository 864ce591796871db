//! Random recipes with a `flow`. Their graphs are planar by construction, and their doors are not always winnable.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};

pub const PATTERNS: [&str; 10] =
    ["parallel", "two_keys", "shortcut", "danger", "foreshadow", "lock", "oneway", "false_goal", "gambit", "side_key"];
/// Keeps the oracle's search, which is exponential in it, quick.
const MAX_LOCKED_JOINS: usize = 4;

const PREFABS: &str = "prefab shrine\n  ###+###\n  #.....#\n  +..#..+\n  #.....#\n  ###+###\nend\n\
    prefab gallery\n  ##+#+##\n  +.....+\n  #.....#\n  +.....+\n  #######\nend\n";
const ROOMS: &[&str] = &[
    "room w=3..9 h=3..7",
    "room w=2..4 h=2..4",
    "room round radius=2..4",
    "room diamond cells=25|41",
    "room cave cells=20..50",
    "room tunnel cells=30",
    "room rect|round|diamond|cave",
    "room rect|shrine|gallery turn=0..3 mirror=0|1",
    "room name=r0,r1 w=9 h=3",
    "room shrine name=r1 turn=0..3",
    "room name=r0 w=5 h=5 x=40 y=38",
];
const LATTICE_ROOMS: &[&str] = &["room w=3..7 h=3..5", "room rect|round radius=2", "room name=r0 x=40 y=38"];
const DIGGING_BEFORE: &[&str] = &["room count=2 w=3..5 h=3..5", "noise floor=55%\nsmooth", "wander floor=10%"];
const DIGGING_AFTER: &[&str] = &[
    "room count=6\nconnect path loops=50%",
    "room count=4\nconnect\ndoors secret=30%",
    "maze\nconnect\nprune",
    "noise floor=55%\nsmooth\ncull\nconnect path",
    "room count=3 layout=attach\nwander floor=15%\nconnect grow",
];
const FURNISHING: &[&str] =
    &["doors", "doors secret=100%", "water cover=30%", "place monster count=12", "place chest per=room", "lock"];

/// One join of a new room to an earlier one.
#[derive(Clone, Debug)]
struct JoinChoice {
    door: &'static str,
    key_rooms: Vec<Index>,
    /// Whether the key rooms are any rooms, and not only earlier ones.
    has_unsafe_key: bool,
    is_reversed: bool,
    via: Option<&'static str>,
    length: Option<&'static str>,
}

/// A room that is put into a face of a triangulation, with joins to one to three of its corners.
type RoomChoice = (Index, usize, JoinChoice, [Option<JoinChoice>; 2]);

fn create_join_strategy(doors: impl Strategy<Value = &'static str>) -> impl Strategy<Value = JoinChoice> {
    let via = option::weighted(0.1, select(&["1", "0..2", "2"][..]));
    let length = option::weighted(0.08, select(&["0", "3", "0..6", "4..20"][..]));
    (doors, vec(any::<Index>(), 0..=2), prop::bool::weighted(0.1), any::<bool>(), via, length).prop_map(
        |(door, key_rooms, has_unsafe_key, is_reversed, via, length)| JoinChoice {
            door,
            key_rooms,
            has_unsafe_key,
            is_reversed,
            via,
            length,
        },
    )
}

fn create_room_strategy() -> impl Strategy<Value = RoomChoice> {
    let first_door = prop_oneof![24 => Just("plain"), 20 => select(&["open", "secret", "locked", "locked", "small"][..]), 1 => Just("oneway")];
    let other_door =
        select(&["plain", "open", "secret", "locked", "small", "oneway", "oneway", "window", "open|window"][..]);
    let other_join = || option::weighted(0.25, create_join_strategy(other_door.clone()));
    (any::<Index>(), 0..3_usize, create_join_strategy(first_door), [other_join(), other_join()])
}

/// Every subgraph of a triangulation is planar.
fn format_joins(rooms: &[RoomChoice], is_lattice: bool) -> Vec<String> {
    let (mut lines, mut faces) = (Vec::new(), vec![[0, 0, 0]]);
    let (mut degrees, mut locked_count) = (vec![0; rooms.len() + 1], 0);
    for ((face, rotation, first_join, other_joins), room) in rooms.iter().zip(1..) {
        let mut corners = faces.swap_remove(face.index(faces.len()));
        corners.rotate_left(*rotation);
        let [a, b, c] = corners;
        faces.extend(match room {
            1 => vec![[0, 1, 1]],
            2 => vec![[0, 1, 2], [0, 1, 2]],
            _ => vec![[a, b, room], [b, c, room], [c, a, room]],
        });
        let joins = [Some(first_join), other_joins[0].as_ref(), other_joins[1].as_ref()];
        for (index, join) in joins.into_iter().enumerate() {
            let other = corners[index];
            let is_extra = index > 0;
            let is_skipped = corners[..index].contains(&other) || is_extra && is_lattice && degrees[other] >= 3;
            let Some(join) = join.filter(|_| !is_skipped) else { continue };
            [room, other].into_iter().for_each(|end| degrees[end] += 1);
            let [from, to] = if is_extra && join.is_reversed { [room, other] } else { [other, room] };
            let is_locked = ["locked", "small"].contains(&join.door);
            locked_count += usize::from(is_locked);
            let door = if is_locked && locked_count > MAX_LOCKED_JOINS { "plain" } else { join.door };
            let mut line = format!("join r{from}, r{to} door={door}");
            let key_room_count = if join.has_unsafe_key { rooms.len() + 1 } else { room };
            let mut key_rooms: Vec<_> =
                join.key_rooms.iter().map(|key| format!("r{}", key.index(key_room_count))).collect();
            key_rooms.dedup();
            if door == join.door && is_locked && !key_rooms.is_empty() {
                line += &format!(" key={}", key_rooms.join(","));
            }
            line.extend(join.via.map(|via| format!(" via={via}")));
            line.extend(join.length.filter(|_| !is_lattice).map(|length| format!(" length={length}")));
            lines.push(line);
        }
    }
    lines
}

fn create_rule_strategy() -> impl Strategy<Value = String> {
    let cycle =
        (vec(select(&PATTERNS[..]), 1..=2), select(&["", " count=2", " rooms=1..6", " count=0..2 rooms=2"][..]));
    let branch = select(
        &["branch", "branch count=3 door=open|secret", "branch door=locked name=vault", "branch door=small rooms=1..3"]
            [..],
    );
    prop_oneof![
        3 => cycle.prop_map(|(kinds, parameters)| format!("cycle {}{parameters}", kinds.join("|"))),
        1 => branch.prop_map(String::from),
    ]
}

pub fn create_flow_strategy(grid: &'static str) -> impl Strategy<Value = String> {
    let rooms = prop_oneof![8 => vec(create_room_strategy(), 1..=9), 1 => vec(create_room_strategy(), 10..=24)];
    let rules = prop_oneof![3 => Just(Vec::new()), 2 => vec(create_rule_strategy(), 1..=2)];
    let lattice = option::weighted(0.2, select(&["flow lattice w=9 h=7", "flow lattice w=10 h=8", "flow lattice"][..]));
    let steps = [(0.08, DIGGING_BEFORE), (0.15, DIGGING_AFTER), (0.4, FURNISHING)];
    let steps = steps.map(|(probability, lines)| option::weighted(probability, select(lines)));
    let stairs = [0.15, 0.4].map(|probability| option::weighted(probability, any::<Index>()));
    (rooms, rules, lattice, vec(any::<Index>(), 0..=2), steps, stairs).prop_map(
        move |(rooms, rules, lattice, descriptions, [before, after, furnishing], stairs)| {
            let room_lines = if lattice.is_some() { LATTICE_ROOMS } else { ROOMS };
            let mut body: Vec<String> = descriptions.iter().map(|index| index.get(room_lines).to_string()).collect();
            body.extend(format_joins(&rooms, lattice.is_some()).into_iter().chain(rules));
            let flow = format!("{}\n  {}\nend", lattice.unwrap_or("flow"), body.join("\n  "));
            let [start, exit] =
                stairs.map(|room| room.map_or_default(|room| format!(" in=r{}", room.index(rooms.len() + 1))));
            let stairs = format!("start{start}\nexit{exit}");
            let prefabs = if flow.contains("shrine") { PREFABS } else { "" };
            // Rooms that no line connects are an error.
            let after = after.or(before.map(|_| "connect"));
            let steps: Vec<&str> =
                [before, Some(&flow), after, Some(&stairs), furnishing].into_iter().flatten().collect();
            format!("map {grid} w=90 h=80\n{prefabs}{}\n", steps.join("\n"))
        },
    )
}
