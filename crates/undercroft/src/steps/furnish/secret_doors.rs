//! Guarantees that no secret door is needed to reach a key or the exit.

use crate::dungeon::{DoorKind, DoorZones};
use crate::level::{Level, StepResult};

/// Makes plain the secret doors on the solver's route to each key and to the exit, except a flow's own.
pub(crate) fn reveal_required_secret_doors(level: &mut Level) -> StepResult {
    let (Some(start), Some(exit)) = (level.start(), level.exit()) else { return Ok(()) };
    if !level.doors().iter().any(|door| door.kind == DoorKind::Secret) {
        return Ok(());
    }
    level.budget.charge_overhead(16 * (level.floor().words().len() + level.doors().len()))?;
    let zones = DoorZones::new(level.grid(), level.floor(), level.doors(), level.things());
    let Some(start_zone) = zones.regions.at(start) else { return Ok(()) };
    let mut arrivals = zones.graph.explore(start_zone).arrivals;

    let key_cells = level.things().iter().filter(|thing| thing.key.is_some()).map(|key| key.cell);
    let targets: Vec<u32> = key_cells.chain([exit]).filter_map(|cell| zones.regions.at(cell)).collect();
    for mut zone in targets {
        // Taking the arrival ends later routes where they merge with this one.
        while let Some((edge, previous_zone)) = arrivals[zone as usize].take().and_then(|arrival| arrival.via) {
            let index = zones.door_indices[edge as usize];
            if level.doors()[index].kind == DoorKind::Secret && !level.is_flow_passage(level.doors()[index].cell) {
                level.set_door_kind(index, DoorKind::Plain);
            }
            zone = previous_zone;
        }
    }
    Ok(())
}
