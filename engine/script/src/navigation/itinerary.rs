//! The next leg of a trip: the way to the goal, or to the first warp on the way to it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::Arc;

use lanthorn_core::terrain::{Atlas, Chart, MapName, Spot, Terrain, Warp};

use super::hazards::Hazards;
use super::search::{Aim, Effort, NoRoute, Query, STRAIGHT};

/// How many of a search's nodes are kept for the overlay.
const SEARCHED_KEPT: usize = 1 << 16;
const WARP_COST: u32 = 3 * STRAIGHT;

/// All that a plan needs, owned, so that a worker can take it away.
pub(super) struct Request {
    pub atlas: Arc<Atlas>,
    pub map: MapName,
    pub terrain: Arc<dyn Terrain>,
    pub hazards: Hazards,
    pub from: Spot,
    /// The key of the goal's chart, where that is another than this map's.
    pub elsewhere: Option<String>,
    /// Without one, anywhere on that chart will do.
    pub aim: Option<Aim>,
    pub shuns_mobiles: bool,
    pub takes_nearest: bool,
}

#[derive(Clone, Default)]
pub(super) struct Leg {
    /// From the start on.
    pub spots: Vec<Spot>,
    /// The warp that it ends on, unless it ends at the goal.
    pub warp: Option<Warp>,
    pub searched: Arc<[Spot]>,
}

/// A place that the character can get to.
struct Stop<'a> {
    chart: &'a Chart,
    at: Spot,
    cost: u32,
    /// How the way here begins. The start has none.
    first_leg: Option<Leg>,
}

/// A walk from a stop to one of its chart's warps, or without one, to the goal.
struct Walk<'a> {
    stop: usize,
    warp: Option<&'a Warp>,
    /// Until this is known, the walk is queued by what it would cost over open ground.
    leg: Option<Leg>,
}

impl Request {
    pub(super) fn plan(&self, effort: &mut Effort<'_>) -> Result<Leg, NoRoute> {
        let here = self.atlas.of(&self.map);
        if let (None, Some(aim)) = (&self.elsewhere, self.aim) {
            match self.walk(None, aim, None, effort) {
                Err(NoRoute::CutOff) if here.is_some() => {}
                direct => return direct.map(|(leg, _)| leg),
            }
        }
        self.through_warps(here.ok_or(NoRoute::CutOff)?, effort)
    }

    /// Dijkstra's search over the warps, which measures a walk only once nothing else could be cheaper.
    fn through_warps(&self, here: &Chart, effort: &mut Effort<'_>) -> Result<Leg, NoRoute> {
        let wanted = self.elsewhere.as_ref().unwrap_or(&here.key);
        let (mut stops, mut walks) = (Vec::<Stop<'_>>::new(), Vec::<Walk<'_>>::new());
        let (mut queue, mut visited, mut fault) = (BinaryHeap::new(), BTreeSet::new(), NoRoute::CutOff);
        let mut arrival = Some(Stop { chart: here, at: self.from, cost: 0, first_leg: None });
        loop {
            if let Some(stop) = arrival.take() {
                let is_last = stop.chart.key == *wanted && stop.first_leg.is_some();
                if is_last && self.aim.is_none() {
                    return stop.first_leg.ok_or(fault);
                }
                for warp in stop.chart.warps.iter().map(Some).chain(is_last.then_some(None)) {
                    let has_diagonals = stop.chart.terrain.has_diagonals();
                    let least = self.aim_of(warp).map_or(0, |aim| aim.least_cost(stop.at, has_diagonals));
                    queue.push(Reverse((stop.cost + least, walks.len())));
                    walks.push(Walk { stop: stops.len(), warp, leg: None });
                }
                stops.push(stop);
            }
            let Reverse((cost, index)) = queue.pop().ok_or(fault)?;
            let (stop, warp) = (&stops[walks[index].stop], walks[index].warp);
            // Whoever is in the way would still be there after a round trip.
            let comes_back = |warp: &Warp| self.atlas.find(&warp.map).is_some_and(|chart| chart.key == here.key);
            let is_spent =
                warp.is_some_and(|it| visited.contains(&(&it.map, it.to)) || self.shuns_mobiles && comes_back(it));
            let Some(aim) = self.aim_of(warp).filter(|_| !is_spent) else { continue };
            let Some(leg) = walks[index].leg.take() else {
                match self.walk(stop.first_leg.as_ref().map(|_| stop), aim, warp, effort) {
                    Ok((leg, cost)) => {
                        walks[index].leg = Some(stop.first_leg.clone().unwrap_or(leg));
                        queue.push(Reverse((stop.cost + cost, index)));
                    }
                    Err(NoRoute::GaveUp) => return Err(NoRoute::GaveUp),
                    Err(why) => fault = if warp.is_none() { why } else { fault },
                }
                continue;
            };
            let Some(warp) = warp else { return Ok(leg) };
            visited.insert((&warp.map, warp.to));
            let chart = self.atlas.find(&warp.map);
            arrival = chart.map(|chart| Stop { chart, at: warp.to, cost: cost + WARP_COST, first_leg: Some(leg) });
        }
    }

    fn aim_of(&self, warp: Option<&Warp>) -> Option<Aim> {
        warp.map(|warp| Aim::at(warp.from)).or(self.aim)
    }

    /// A walk and its cost: from a `later` stop, where only the atlas is known, or else from where the character is.
    fn walk(
        &self,
        later: Option<&Stop<'_>>,
        aim: Aim,
        warp: Option<&Warp>,
        effort: &mut Effort<'_>,
    ) -> Result<(Leg, u32), NoRoute> {
        let charted = later.map(|stop| Hazards::new(Some(stop.chart), [], 1));
        let query = Query {
            terrain: later.map_or(&*self.terrain, |stop| &*stop.chart.terrain),
            hazards: charted.as_ref().unwrap_or(&self.hazards),
            from: later.map_or(self.from, |stop| stop.at),
            aim,
            shuns_mobiles: self.shuns_mobiles,
            takes_nearest: self.takes_nearest,
        };
        let (route, nodes) = query.run(effort)?;
        let mut spots = [vec![query.from], route.steps].concat();
        // A warp works only for someone who steps onto it.
        let is_warp = || self.atlas.of(&self.map).is_some_and(|it| it.warps.iter().any(|it| it.from == aim.tile));
        if later.is_none() && spots.len() == 1 && aim.exact_tile() == Some(self.from.tile()) && is_warp() {
            let mut aside = None;
            query.each_step(query.from, false, |spot, _| aside = Some(spot));
            spots.extend(aside.into_iter().flat_map(|aside| [aside, query.from]));
        }
        let searched = nodes.expanded().take(if later.is_none() { SEARCHED_KEPT } else { 0 }).collect();
        Ok((Leg { spots, warp: warp.cloned(), searched }, route.cost))
    }
}
