//! Random recipes for property tests. They shrink to the fewest lines and parameters that fail.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

/// The ways to write one step: any head, then at most one entry of each group.
/// `{x}` and `{y}` become a cell inside the map, `{w}` and `{h}` a size that fits from there.
struct StepTemplate {
    weight: u32,
    heads: &'static [&'static str],
    groups: &'static [&'static [&'static str]],
}

const fn create_template(
    weight: u32,
    heads: &'static [&'static str],
    groups: &'static [&'static [&'static str]],
) -> StepTemplate {
    StepTemplate { weight, heads, groups }
}

const COUNT: &[&str] = &["count=2", "count=3..8", "count=2d6", "count=40", "count=0..1"];
const GAP: &[&str] = &["gap=0", "gap=2", "gap=0..3"];
const NAME: &[&str] = &["name=hall", "name=vault"];
const POSITION: &[&str] =
    &["layout=split", "layout=attach", "layout=scatter", "snap=2", "x={x} y={y}", "x=1..{x} y=1..{y}"];
const AREA: &[&str] = &["x={x} y={y} w={w} h={h}"];
const IN: &[&str] = &["in=hall"];

const DIG: &[StepTemplate] = &[
    create_template(
        6,
        &["room", "room rect"],
        &[COUNT, GAP, NAME, POSITION, &["w=1 h=1", "w=1..4 h=1..4", "w=3..9 h=2|7", "w={w} h={h}"]],
    ),
    create_template(2, &["room round"], &[COUNT, GAP, NAME, POSITION, &["radius=1", "radius=1..6"]]),
    create_template(
        3,
        &["room diamond", "room cave", "room tunnel"],
        &[COUNT, GAP, NAME, POSITION, &["cells=1..5", "cells=25|61", "cells=90"]],
    ),
    create_template(2, &["room rect|round|cave|diamond|tunnel"], &[COUNT, GAP, POSITION]),
    create_template(
        2,
        &["room cell", "room cross", "room pair", "room cell|cross|rect"],
        &[COUNT, GAP, NAME, POSITION, &["turn=0..3"], &["mirror=0|1"]],
    ),
    create_template(
        2,
        &["room w={w} h={h} x={x} y={y}", "room round radius=2 x={x} y={y}", "room cell x={x} y={y}"],
        &[&["displace=1", "displace=1 gap=0", "replace=2", "replace=1 gap=3"]],
    ),
    create_template(3, &["noise"], &[&["floor=30%", "floor=45..60%", "floor=100%"], AREA]),
    create_template(2, &["smooth"], &[&["passes=1", "passes=0..6"], &["birth=3..6"], &["survive=2..5"]]),
    create_template(1, &["wander"], &[&["floor=5%", "floor=20..60%", "floor=100%"], AREA]),
    create_template(2, &["maze"], &[&["winding=0%", "winding=0..100%"], AREA]),
    create_template(1, &["cull"], &[&["below=2", "below=5..60"]]),
    create_template(1, &["prune"], &[&["chance=50%"]]),
    create_template(
        1,
        &[
            "repeat count=2\n  room count=1..3 w=2..5 h=2..5\n  connect\nend",
            "repeat count=0..3\n  repeat count=2\n    room cave cells=12\n  end\nend",
        ],
        &[],
    ),
    CONNECT,
    create_template(
        1,
        &["room name=hall w=1..3 h=1..3\nroom name=vault w=1..3 h=1..3\nconnect hv|vh|elbow|path from=hall to=vault"],
        &[&["width=2"]],
    ),
];

const CONNECT: StepTemplate = create_template(
    3,
    &[
        "connect",
        "connect elbow",
        "connect hv",
        "connect vh",
        "connect path",
        "connect path wiggle=0..100%",
        "connect elbow|path",
    ],
    &[&["order=nearest", "order=sequence"], &["loops=20%", "loops=100%"], &["width=2", "width=1..3"]],
);
const CONNECTORS: &[StepTemplate] = &[CONNECT, create_template(1, &["connect grow"], &[])];

const FURNISH: &[StepTemplate] = &[
    create_template(6, &["doors"], &[&["chance=50%"], &["secret=30%", "secret=100%"], IN]),
    create_template(2, &["water"], &[&["cover=10%", "cover=0..100%"], IN]),
    create_template(
        4,
        &["place monster", "place chest|trap", "place altar"],
        &[COUNT, &["avoid=start", "avoid=hall", "in=hall", "on=room", "on=corridor", "per=room"]],
    ),
    create_template(
        2,
        &["place chest avoidable=1", "place ogre", "lock\nplace boss holds=key"],
        &[
            COUNT,
            &["size=2", "size=1..3"],
            &["min_distance=6"],
            &["in=hall", "per=room"],
            &["hidden=0|1", "label=\"A #1\""],
        ],
    ),
    create_template(1, &["lock in=hall"], &[&["key=vault", "key=start"]]),
    create_template(5, &["lock"], &[&["count=2", "count=1..5"]]),
    create_template(1, &["require"], &[&["tries=3"], &["floor>=5 regions>0", "rooms<30", "dead_ends<=50"]]),
];
const STAIRS: [StepTemplate; 2] = [
    create_template(
        1,
        &["start", "start", "start", "start", "start", "start", "start in=hall", "start avoid=hall"],
        &[],
    ),
    create_template(1, &["exit"], &[&["in=hall", "in=hall", "avoid=hall"]]),
];

const PREFABS: [(&str, &str); 3] = [
    ("cell", "  #####\n  #...#\n  #...+\n  #####"),
    ("cross", "   .\n  ...\n   ."),
    ("pair", "  ###+###\n  #..#..#\n  #.....#\n  ###+###"),
];

fn create_line_strategy(template: &StepTemplate) -> impl Strategy<Value = String> + use<> {
    let groups = template.groups.iter();
    let groups: Vec<_> = groups.map(|&group| option::weighted(0.55, select(group))).collect();
    (select(template.heads), groups).prop_map(|(head, parameters)| {
        let words: Vec<_> = [head].into_iter().chain(parameters.into_iter().flatten()).collect();
        words.join(" ")
    })
}

fn create_any_line_strategy(templates: &[StepTemplate]) -> impl Strategy<Value = String> + use<> {
    Union::new_weighted(templates.iter().map(|template| (template.weight, create_line_strategy(template))).collect())
}

fn create_size_strategy() -> impl Strategy<Value = (u32, u32)> {
    prop_oneof![
        8 => (3..=10_u32, 3..=10_u32),
        4 => select(&[(3, 3), (5, 5), (10, 10), (200, 7), (7, 200), (64, 56), (65, 9), (128, 12)][..]),
        36 => (11..=70_u32, 11..=60_u32),
        1 => prop_oneof![(71..=300_u32, 71..=300_u32), Just((300, 300))],
    ]
}

/// Digging in any order, mostly a `connect`, then furnishing in any order around a start and an exit.
fn create_steps_strategy() -> impl Strategy<Value = Vec<String>> {
    let stairs = STAIRS.each_ref().map(|end| option::weighted(0.95, create_line_strategy(end)));
    let join = option::weighted(0.8, create_any_line_strategy(CONNECTORS));
    let cleanup = option::weighted(0.2, select(&["prune", "cull"][..]).prop_map(String::from));
    let furnish = |max_count| vec(create_any_line_strategy(FURNISH), 0..=max_count);
    (vec(create_any_line_strategy(DIG), 1..=4), join, cleanup, furnish(1), stairs, furnish(4)).prop_map(
        |(mut steps, join, cleanup, early, stairs, late)| {
            steps.extend(join.into_iter().chain(cleanup));
            steps.extend(early.into_iter().filter(|step| !step.starts_with("lock")));
            steps.extend(stairs.into_iter().flatten().chain(late));
            steps
        },
    )
}

pub fn create_recipe_strategy(grid: &'static str) -> impl Strategy<Value = String> {
    let steps = prop_oneof![5 => create_steps_strategy(), 1 => create_steps_strategy().prop_shuffle()];
    (create_size_strategy(), steps, any::<[[u16; 4]; 4]>())
        .prop_map(move |(size, steps, random_rects)| format_recipe(grid, size, &steps, random_rects))
}

fn format_recipe(grid: &str, (width, height): (u32, u32), steps: &[String], random_rects: [[u16; 4]; 4]) -> String {
    let mut text = String::new();
    for (step, random_rect) in steps.iter().zip(random_rects.iter().cycle()) {
        let [x, y, w, h] = random_rect.map(u32::from);
        let (x, y) = (1 + x % (width - 2), 1 + y % (height - 2));
        let (w, h) = (1 + w % (width - 1 - x), 1 + h % (height - 1 - y));
        let placeholders = [("{x}", x), ("{y}", y), ("{w}", w), ("{h}", h)];
        let fill = |step: String, (placeholder, value): (&str, u32)| step.replace(placeholder, &value.to_string());
        text += &placeholders.into_iter().fold(format!("{step}\n"), fill);
    }
    if !text.contains("name=hall") {
        text = text.replace(" in=hall", "").replace(" avoid=hall", "");
    }
    if !text.contains("name=vault") {
        text = text.replace(" key=vault", "");
    }
    if !text.contains("lock in=") {
        text = text.replace(" key=vault", "").replace(" key=start", "");
    }
    for (name, art) in PREFABS {
        if text.split([' ', '|', '\n']).any(|word| word == name) {
            text = format!("prefab {name}\n{art}\nend\n{text}");
        }
    }
    // clearance.rs runs these recipes with the larger values.
    let clearance = if random_rects[0][0].is_multiple_of(4) { " clearance=1" } else { "" };
    format!("map {grid} w={width} h={height}{clearance}\n{text}")
}
