//! A* over one map, with height as part of the state.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use lanthorn_core::geometry::Point;
use lanthorn_core::terrain::{Heading, Spot, Terrain};

use super::hazards::{Hazard, Hazards};
use super::nodes::{Frontier, NodeId, Nodes};

/// How many nodes one plan may expand: thirty times a 255x255 map.
pub(super) const NODE_CAP: usize = 2_000_000;
pub(super) const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const SIDES: [Heading; 4] = [Heading::North, Heading::East, Heading::South, Heading::West];
/// What it costs to stop and open a door.
const DOOR_TOLL: u32 = 20;
/// Someone in the way is worth a detour of fifteen steps. Beyond that it is better to wait.
const MOBILE_TOLL: u32 = 150;
/// Over more tiles than this, a search overrates what is left by half. It then looks at a narrow band and not at half
/// the map, and finds a way that costs at most that half more than the best.
const HASTY_FROM: u32 = 255;
/// No map is this wide, and the cost of so many steps cannot overflow.
const FARTHEST: u32 = 1 << 20;

/// A way over one map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// Each spot after the start.
    pub steps: Vec<Spot>,
    /// 10 for a straight step and 14 for a diagonal one, and the tolls of the ground.
    pub cost: u32,
    /// How many nodes the search expanded.
    pub expanded: usize,
}

/// Why there is no [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoute {
    /// The goal is a wall, or is off the map.
    NoFloor,
    /// Nothing leads there.
    CutOff,
    /// The search reached its cap on nodes, or was cancelled.
    GaveUp,
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoFloor => "there is nowhere to stand there",
            Self::CutOff => "no way leads there",
            Self::GaveUp => "the search gave up; go there in shorter stages",
        })
    }
}

/// The way to a tile: to its floor at height `z`, or else to any. Within 255 tiles it is the cheapest.
pub fn route(terrain: &dyn Terrain, from: Spot, to: Point, z: Option<i32>) -> Result<Route, NoRoute> {
    let (aim, hazards) = (Aim { tile: to, z, within: 0 }, &Hazards::default());
    let query = Query { terrain, hazards, from, aim, shuns_mobiles: false, takes_nearest: false };
    query.run(&mut Effort::new(NODE_CAP, &AtomicBool::new(false))).map(|(route, _)| route)
}

/// Where a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Aim {
    pub tile: Point,
    pub z: Option<i32>,
    pub within: u32,
}

impl Aim {
    #[inline(always)]
    pub(super) fn at(tile: Point) -> Self {
        Self { tile, z: None, within: 0 }
    }

    /// The tile itself, if it is to be stepped on.
    pub(super) fn exact_tile(self) -> Option<Point> {
        (self.within == 0).then_some(self.tile)
    }

    pub(super) fn is_met(self, spot: Spot, terrain: &dyn Terrain) -> bool {
        let is_level = |z: i32| z.abs_diff(spot.z) <= terrain.body_height().saturating_mul(self.within);
        self.least_cost(spot, terrain.has_diagonals()) == 0 && self.z.is_none_or(is_level)
    }

    /// The cost of getting there over open ground.
    pub(super) fn least_cost(self, from: Spot, has_diagonals: bool) -> u32 {
        let (across, down) = (from.x.abs_diff(self.tile.x).min(FARTHEST), from.y.abs_diff(self.tile.y).min(FARTHEST));
        if !has_diagonals {
            return (across + down).saturating_sub(self.within) * STRAIGHT;
        }
        let (across, down) = (across.saturating_sub(self.within), down.saturating_sub(self.within));
        across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
    }
}

/// The work that is left to the searches of one plan.
pub(super) struct Effort<'a> {
    nodes_left: usize,
    is_cancelled: &'a AtomicBool,
}

impl<'a> Effort<'a> {
    pub(super) fn new(nodes: usize, is_cancelled: &'a AtomicBool) -> Self {
        Self { nodes_left: nodes, is_cancelled }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes_left == 0 || self.is_cancelled.load(Ordering::Relaxed)
    }
}

pub(super) struct Query<'a> {
    pub terrain: &'a dyn Terrain,
    pub hazards: &'a Hazards,
    pub from: Spot,
    pub aim: Aim,
    /// Whether a mobile bars its spot, and does not only make it dear.
    pub shuns_mobiles: bool,
    /// Whether to settle for the nearest spot where the aim cannot be met.
    pub takes_nearest: bool,
}

impl Query<'_> {
    /// The route, and the nodes that it was found among.
    pub(super) fn run(&self, effort: &mut Effort<'_>) -> Result<(Route, Nodes), NoRoute> {
        let (terrain, aim, has_diagonals) = (self.terrain, self.aim, self.terrain.has_diagonals());
        let has_floor = |tile| {
            terrain.size().index_of(tile).is_some()
                && terrain.floors(tile).iter().any(|z| aim.z.is_none_or(|it| it == *z))
        };
        if !self.takes_nearest && !aim.is_met(self.from, terrain) && !aim.exact_tile().is_none_or(has_floor) {
            return Err(NoRoute::NoFloor);
        }
        let mut nodes = Nodes::new(terrain.size());
        let start = nodes.at(self.from).ok_or(NoRoute::CutOff)?;
        nodes[start].cost = 0;
        let mut nearest: (u32, NodeId) = (aim.least_cost(self.from, has_diagonals), start);
        let is_hasty = self.from.x.abs_diff(aim.tile.x).max(self.from.y.abs_diff(aim.tile.y)) > HASTY_FROM;
        let rated = |left: u32| if is_hasty { left + left / 2 } else { left };
        let (mut frontier, mut expanded) = (Frontier::new(rated(nearest.0), start), 0);
        let (knows_ends, mut steps) = (terrain.is_flat() && !has_diagonals, Vec::new());

        let last = loop {
            let id = match frontier.pop() {
                Some(id) if nodes[id].is_expanded => continue,
                Some(id) if !effort.is_spent() => id,
                _ if self.takes_nearest => break nearest.1,
                Some(_) => return Err(NoRoute::GaveUp),
                None => return Err(NoRoute::CutOff),
            };
            let (spot, cost) = (nodes[id].spot, nodes[id].cost);
            let left = aim.least_cost(spot, has_diagonals);
            if left == 0 && aim.is_met(spot, terrain) {
                break id;
            }
            nearest = if left < nearest.0 { (left, id) } else { nearest };
            (nodes[id].is_expanded, expanded, effort.nodes_left) = (true, expanded + 1, effort.nodes_left - 1);
            if knows_ends {
                self.gather_gains(spot, cost, &mut nodes, &mut steps);
            } else {
                self.each_step(spot, has_diagonals, |next, price| steps.extend(nodes.at(next).map(|it| (it, price))));
            }
            for (child, price) in steps.drain(..) {
                let node = &mut nodes[child];
                if cost + price < node.cost && !node.is_expanded {
                    (node.cost, node.parent) = (cost + price, id);
                    frontier.push(cost + price + rated(aim.least_cost(node.spot, has_diagonals)), child);
                }
            }
        };
        Ok((Route { steps: nodes.steps_to(last), cost: nodes[last].cost, expanded }, nodes))
    }

    /// On flat ground the node that a step would reach is known, so one that cannot make it cheaper is not tried.
    fn gather_gains(&self, from: Spot, cost: u32, nodes: &mut Nodes, steps: &mut Vec<(NodeId, u32)>) {
        for way in SIDES {
            if let Some(child) = nodes.at((from.tile() + way.offset()).into())
                && cost + STRAIGHT < nodes[child].cost
            {
                self.attempt(from, way, STRAIGHT, |_, price| steps.push((child, price)));
            }
        }
    }

    /// Calls `visit` with every spot that one step leads to, and with the cost of that step.
    pub(super) fn each_step(&self, from: Spot, has_diagonals: bool, mut visit: impl FnMut(Spot, u32)) {
        let mut is_clear = [false; 4];
        for (way, is_clear) in SIDES.into_iter().zip(&mut is_clear) {
            *is_clear = self.attempt(from, way, STRAIGHT, &mut visit);
        }
        for side in (0..4).filter(|side| has_diagonals && is_clear[*side] && is_clear[(side + 1) % 4]) {
            self.attempt(from, Heading::ALL[2 * side + 1], DIAGONAL, &mut visit);
        }
    }

    /// The same for one step. Returns whether it leaves room to pass it diagonally.
    #[inline(always)]
    fn attempt(&self, from: Spot, way: Heading, cost: u32, visit: impl FnOnce(Spot, u32)) -> bool {
        let Some(footing) = self.terrain.step(from, way) else { return false };
        let spot = Spot::on(from.tile() + way.offset(), footing.z);
        let hazard = self.hazards.at(spot, self.aim.exact_tile());
        let toll = match hazard {
            None => Some(0),
            Some(Hazard::Door) => Some(DOOR_TOLL),
            Some(Hazard::Mobile) if !self.shuns_mobiles => Some(MOBILE_TOLL),
            Some(Hazard::Mobile | Hazard::Warp | Hazard::Solid) => None,
        };
        if let Some(toll) = toll {
            visit(spot, cost + u32::from(footing.toll) + toll);
        }
        !matches!(hazard, Some(Hazard::Door | Hazard::Solid))
    }
}
