//! Where everything stands.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Vale;
use super::ground::{HAMLET, KEEP, STONES, from_river, in_corn, moor, woods};
use crate::noise::{Dice, smooth};

/// Each with its place and its angle.
const BUILT: [(&str, [f32; 2], f32); 21] = [
    ("hall", [1469.0, 804.5], 0.0),
    ("cottage", [1488.0, 809.0], 8.0),
    ("cottage", [1449.0, 809.5], 352.0),
    ("cottage", [1493.0, 834.0], 172.0),
    ("cottage", [1462.0, 836.5], 186.0),
    ("cottage", [1444.0, 832.0], 170.0),
    ("cottage", [1512.0, 806.0], 20.0),
    ("cottage", [1497.0, 886.0], 95.0),
    ("well", [1471.5, 826.5], 20.0),
    ("lantern", [1497.0, 817.4], 0.0),
    ("lantern", [1482.5, 825.0], 180.0),
    ("lantern", [1459.0, 816.4], 0.0),
    ("lantern", [1423.0, 823.6], 180.0),
    ("lantern", [1377.0, 816.0], 0.0),
    ("lantern", [1308.0, 774.0], 180.0),
    ("lantern", [1638.0, 818.0], 0.0),
    ("haystack", [1475.0, 853.0], 0.0),
    ("haystack", [1475.5, 859.0], 70.0),
    ("haystack", [1506.0, 838.5], 140.0),
    ("oak", [1479.5, 796.0], 40.0),
    ("birch", [1501.0, 811.0], 0.0),
];
/// The paddock's north-west corner, and how many lengths of fence its sides have.
const PADDOCK: (Vec2, [usize; 2]) = (vec2(1494.0, 845.0), [10, 8]);
/// The length of its north side that is left open for a gate.
const GATEWAY: usize = 2;

/// A model in its place.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// Its name among [`models`](super::models).
    pub model: &'static str,
    /// From the first zone's corner.
    pub at: Vec3,
    /// In degrees, clockwise from above.
    pub angle: f32,
    /// Multiplies its size.
    pub scale: f32,
}

pub(super) fn is_built_on(at: Vec2) -> bool {
    let houses = BUILT.iter().filter(|(model, ..)| matches!(*model, "hall" | "cottage"));
    houses.into_iter().any(|(_, place, _)| ((at - Vec2::from(*place)).abs() - vec2(4.0, 2.5)).max_element() < 0.0)
}

impl Vale {
    /// Everything that stands in both zones.
    pub fn fixtures(&self) -> Vec<Standing> {
        let stand =
            |model, at: Vec2, angle, scale| Standing { model, at: vec3(at.x, self.height(at), at.y), angle, scale };
        let mut all = vec![
            stand("keep", KEEP, 270.0, 1.0),
            Standing { model: "bridge", at: vec3(1400.0, 52.1, 820.0), angle: 0.0, scale: 1.0 },
        ];
        all.extend(BUILT.map(|(model, at, angle)| stand(model, at.into(), angle, 1.0)));

        let (corner, [wide, deep]) = PADDOCK;
        let middle = |n: usize| 1.5 + 3.0 * n as f32;
        let across = (0..wide).flat_map(|n| [(vec2(middle(n), 0.0), 0.0), (vec2(middle(n), 3.0 * deep as f32), 0.0)]);
        let down = (0..deep).flat_map(|n| [(vec2(0.0, middle(n)), 90.0), (vec2(3.0 * wide as f32, middle(n)), 90.0)]);
        let fences = across.chain(down).filter(|(at, _)| *at != vec2(middle(GATEWAY), 0.0));
        all.extend(fences.map(|(at, angle)| stand("fence", corner + at, angle, 1.0)));
        all.extend((0..6).map(|n| stand("fence", vec2(1426.0 + middle(n), 815.6), 0.0, 1.0)));

        let mut dice = Dice::new(13);
        for turn in (0..9).map(|n| n as f32 / 9.0) {
            all.push(stand(
                "menhir",
                STONES + Vec2::from_angle(TAU * turn) * 10.0,
                360.0 * turn + 90.0,
                dice.between(0.8, 1.2),
            ));
        }
        // On a jittered grid no two come too close.
        for cell in (0..150).flat_map(|y| (0..190).map(move |x| vec2(x as f32, y as f32))) {
            let at = vec2(800.0, 200.0) + cell * 8.0 + vec2(dice.spread(2.8), dice.spread(2.8));
            let (roll, angle, size) = (dice.between(0.0, 1.0), dice.between(0.0, 360.0), dice.between(0.0, 1.0));
            all.extend(
                self.wild_thing(at, roll)
                    .map(|(model, least, most)| stand(model, at, angle, least + (most - least) * size)),
            );
        }
        all
    }

    /// What grows or lies at a place, with its least and its greatest scale. There is less of it far from the hamlet.
    fn wild_thing(&self, at: Vec2, roll: f32) -> Option<(&'static str, f32, f32)> {
        let is_taken =
            self.off_road(at) < 5.5 || from_river(at) < 15.0 || in_corn(at) > -4.0 || at.distance(STONES) < 18.0;
        if is_taken || at.distance(HAMLET + vec2(14.0, 18.0)) < 52.0 || at.distance(KEEP) < 38.0 {
            return None;
        }
        let (wood, roll) = (woods(at), roll / (1.0 - at.distance(vec2(1400.0, 820.0)) / 640.0).max(1e-6).powf(0.72));
        let is_high = self.height(at) + 16.0 * smooth(at / 60.0, 26) > 76.0 || moor(at) > 0.5;
        Some(match roll - 0.6 * wood {
            ..0.002 if is_high => ("pine", 0.85, 1.45),
            ..0.002 if from_river(at) < 45.0 || smooth(at / 35.0, 27) > 0.4 => ("birch", 0.9, 1.4),
            ..0.002 => ("oak", 0.9, 1.5),
            ..0.016 if moor(at) < 0.5 => ("bush", 0.7, 1.5),
            beyond if beyond < 0.022 + 0.015 * moor(at) => ("boulder", 0.5, 1.9),
            _ => return None,
        })
    }
}
