//! The world as the navigator and scripts know it: in tiles of 64 units, with heights in units.

use glam::Vec2;
use lanthorn_core::avatar::{
    Ability, Avatar, Deed, Heard, Item, Obstacle, ObstacleKind, Prompt, Stance, Steering, Task, Thing, ThingKind,
    Vitals,
};
use lanthorn_core::game::World;
use lanthorn_core::input::Action;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::terrain::{Heading, MapName, Spot};

use super::{Player, Sight};
use crate::client::land::{centre_of, tile_of};
use crate::client::view::Figure;
use crate::client::world::{Entity, Kind};
use crate::place::{Bearing, EnginePoint, RegionPoint};
use crate::protocol::client::PlayerTarget;

fn spot_of(point: RegionPoint) -> Spot {
    Spot::on(tile_of(point), point.z.round() as i32)
}

/// The headings run clockwise from north, and bearings from south.
fn heading_of(bearing: Bearing) -> Heading {
    Heading::ALL[usize::from((bearing.steps() + Bearing::STEPS / 16) / (Bearing::STEPS / 8) + 4) % 8]
}

impl Sight<'_> {
    /// A door's place may be that of its hinge, so it stands in the way where its model is.
    fn doorway(&self, door: &Entity) -> Vec<Obstacle> {
        let figure = Figure::of(self.assets, &self.land, self.visit, door, self.now).filter(|it| !it.body.is_missing);
        let ends = figure
            .map(|figure| [figure.bounds().min, figure.bounds().max].map(|end| tile_of(EnginePoint(end).to_region())));
        let ([first, last], z) = (ends.unwrap_or([tile_of(door.track().from); 2]), door.track().from.z as i32);
        let tiles = lanthorn_core::geometry::Rect::new(first.x, first.y, last.x + 1, last.y + 1).points().take(64);
        tiles.map(|tile| Obstacle { at: Spot::on(tile, z), kind: ObstacleKind::Door }).collect()
    }

    fn thing(&self, entity: &Entity) -> Thing {
        let kind = match entity.look.kind {
            Kind::Player { .. } => ThingKind::Player,
            Kind::Npc if entity.look.is_peaceful => ThingKind::Merchant,
            Kind::Npc => ThingKind::Monster,
            _ => ThingKind::Item,
        };
        Thing {
            id: entity.id.into(),
            kind,
            name: entity.look.name.clone(),
            sprite: entity.look.model.into(),
            at: spot_of(entity.track().at(self.now)),
            facing: kind.is_mobile().then(|| heading_of(entity.track().bearing_at(self.now))),
            health_percent: entity.health.filter(|_| kind.is_mobile()).map(|health| *health),
        }
    }

    /// Works a door, and targets anything else.
    fn address(&self, id: u32) -> Result<(), String> {
        let entity = self.visit.in_view(self.now).find(|it| u32::from(it.id) == id).ok_or("it is not in view")?;
        if let Kind::Door { .. } = entity.look.kind {
            return self.work_door(entity.track().from, None);
        }
        self.link.send(PlayerTarget { id: entity.id, flags: 0xE000 });
        Ok(())
    }
}

impl Avatar for Player {
    fn stance(&self, world: &dyn World) -> Option<Stance> {
        let sight = self.sight(world)?;
        let (at, shut) = (self.legs.spot(&sight), sight.doors().filter(|door| !sight.visit.is_open(door)));
        let region = *sight.visit.region;
        Some(Stance {
            // A route crosses from zone to zone, so the map is the region.
            map: MapName { id: region.into(), name: format!("Region {region}") },
            terrain: Some(sight.land.clone()),
            at,
            facing: heading_of(sight.player.track().bearing_at(sight.now)),
            confirmed: at,
            in_flight: self.legs.is_striding().into(),
            can_step: self.legs.can_step(&sight),
            placed_by: sight.visit.placed_by,
            is_tired: false,
            obstacles: shut.flat_map(|door| sight.doorway(door)).collect(),
        })
    }

    fn vitals(&self, world: &dyn World) -> Option<Vitals> {
        let Sight { visit, player, .. } = self.sight(world)?;
        let status = visit.hero.status.as_deref().cloned().unwrap_or_default();
        Some(Vitals {
            id: player.id.into(),
            name: player.look.name.clone(),
            hp: status.health.into(),
            max_hp: status.max_health.into(),
            mp: status.power.into(),
            max_mp: status.max_power.into(),
            stamina: Some(status.endurance.into()),
            max_stamina: Some(status.max_endurance.into()),
            level: Some(player.look.level.into()),
            gold: visit.hero.gold.map_or(0, |gold| *gold),
            is_dead: status.health == 0 && status.max_health > 0,
            ..Vitals::default()
        })
    }

    fn things(&self, world: &dyn World) -> Vec<Thing> {
        let all = |sight: Sight<'_>| sight.visit.in_view(sight.now).map(|entity| sight.thing(entity)).collect();
        self.sight(world).map(all).unwrap_or_default()
    }

    fn items(&self, _: &dyn World) -> Vec<Item> {
        Vec::new()
    }

    fn abilities(&self, _: &dyn World) -> Vec<Ability> {
        Vec::new()
    }

    fn prompt(&self, _: &dyn World) -> Option<Prompt> {
        None
    }

    fn heard(&self, world: &dyn World, since: EventIndex) -> Vec<Heard> {
        let lines = self.sight(world).into_iter().flat_map(|sight| &sight.visit.chat).filter(|it| it.set_by() >= since);
        lines.map(|line| Heard { event: line.set_by(), text: line.text.to_string() }).collect()
    }

    fn perform(&mut self, world: &dyn World, deed: &Deed) -> Result<(), String> {
        let sight =
            Sight::of(&self.link, &self.assets, &self.land, world).ok_or("the character is not in the world")?;
        match deed {
            Deed::Step { heading } => self.legs.step(&sight, *heading),
            Deed::Face { heading } => {
                self.legs.face(&sight, Bearing::along(Vec2::new(heading.offset().x as f32, heading.offset().y as f32)));
            }
            Deed::OpenDoor { at } => {
                sight.work_door(RegionPoint::over(centre_of(at.tile()), at.z as f32), Some(true))?
            }
            Deed::HeadFor { tile } => sight.link.record(tile.map_or(Action::StopWalking, Action::WalkTo)),
            Deed::Say { text } => sight.say(text)?,
            Deed::Talk { thing } => sight.address(*thing)?,
            // The client says where it is, and nothing here takes time.
            Deed::Refresh | Deed::Cancel => {}
            _ => return Err("this client has no combat, items, spells or trade".into()),
        }
        Ok(())
    }

    fn task(&self) -> Task {
        Task::Done
    }

    fn take_steering(&mut self) -> Vec<Steering> {
        std::mem::take(&mut self.controls.steering)
    }
}
