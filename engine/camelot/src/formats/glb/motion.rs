//! The tree of nodes, and its animations sampled into poses.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf_json::animation::{Interpolation, Property};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Animation, Node};
use lanthorn_core::problem::Problem;
use lanthorn_core::space::Poses;

use super::Clip;
use super::container::Container;

const POSES_A_SECOND: f32 = 24.0;
/// A longer clip is sampled more coarsely.
const MOST_POSES_A_CLIP: usize = 240;
/// Each is a row of a texture, and every GL has this many.
const MOST_POSES: usize = 2048;
const MOST_NODES: usize = 1 << 14;
const MOST_KEYS_A_CLIP: usize = 1 << 20;

/// What moves some vertices.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Joint {
    pub node: usize,
    pub node_from_rest: Affine3A,
}

/// A node's own scale, turn and place.
type Stance = (Vec3, Quat, Vec3);

pub(super) struct Nodes {
    /// Those of the scene, each after its parent.
    pub order: Vec<usize>,
    parents: Vec<Option<usize>>,
    rest: Vec<Stance>,
}

impl Nodes {
    pub(super) fn of(file: &Container<'_>) -> Result<Self, Problem> {
        let (nodes, root) = (&file.root.nodes, &file.root);
        if nodes.len() > MOST_NODES {
            return Err(Problem::error(format!("has {} nodes; the limit is {MOST_NODES}", nodes.len())));
        }
        let children = |number: usize| nodes[number].children.iter().flatten().map(|index| index.value());
        let mut parents = vec![None; nodes.len()];
        for (parent, child) in (0..nodes.len()).flat_map(|parent| children(parent).map(move |child| (parent, child))) {
            let fault = |what: &str| Problem::error(format!("node {child}, a child of node {parent}, {what}"));
            if parents.get_mut(child).ok_or_else(|| fault("is not there"))?.replace(parent).is_some() {
                return Err(fault("has another parent too"));
            }
        }
        // Nodes in a ring all have parents, so none of them is reached.
        let scene = root.scenes.get(root.scene.map_or(0, |index| index.value()));
        let is_shown = |number: usize| scene.is_none_or(|scene| scene.nodes.iter().any(|it| it.value() == number));
        let mut order =
            Vec::from_iter((0..nodes.len()).filter(|number| parents[*number].is_none() && is_shown(*number)));
        for next in 0..nodes.len() {
            order.extend(order.get(next).copied().into_iter().flat_map(children));
        }
        Ok(Self { order, parents, rest: nodes.iter().map(stance_of).collect() })
    }

    /// From each node's coordinates to the model's.
    pub(super) fn at_rest(&self) -> Vec<Affine3A> {
        self.placed(&self.rest)
    }

    fn placed(&self, stances: &[Stance]) -> Vec<Affine3A> {
        let mut placed = vec![Affine3A::IDENTITY; stances.len()];
        for &number in &self.order {
            let (parent, (scale, turn, place)) = (self.parents[number].map(|it| placed[it]), stances[number]);
            placed[number] = parent.unwrap_or_default() * Affine3A::from_scale_rotation_translation(scale, turn, place);
        }
        placed
    }
}

fn stance_of(node: &Node) -> Stance {
    let turn = node.rotation.map_or(Quat::IDENTITY, |it| turn_of(it.0.into()));
    let parts = (node.scale.map_or(Vec3::ONE, Vec3::from), turn, node.translation.map_or(Vec3::ZERO, Vec3::from));
    node.matrix.map_or(parts, |matrix| Mat4::from_cols_array(&matrix).to_scale_rotation_translation())
}

fn turn_of(numbers: Vec4) -> Quat {
    Quat::from_vec4(numbers.normalize_or(Vec4::W))
}

/// How one property of one node changes.
struct Channel {
    node: usize,
    property: Property,
    is_stepped: bool,
    /// Each with its time. There is at least one.
    keys: Vec<(f32, Vec4)>,
}

impl Channel {
    fn apply(&self, seconds: f32, (scale, turn, place): &mut Stance) {
        let next = self.keys.partition_point(|(time, _)| *time <= seconds);
        let ((from, before), (to, after)) =
            (self.keys[next.saturating_sub(1)], self.keys[next.min(self.keys.len() - 1)]);
        let share = if self.is_stepped || to <= from { 0.0 } else { (seconds - from) / (to - from) };
        match self.property {
            Property::Scale => *scale = before.lerp(after, share).truncate(),
            Property::Rotation => *turn = turn_of(before).slerp(turn_of(after), share),
            Property::Translation => *place = before.lerp(after, share).truncate(),
            Property::MorphTargetWeights => {}
        }
    }
}

fn channels_of(file: &Container<'_>, animation: &Animation) -> Result<Vec<Channel>, String> {
    let (mut channels, mut key_count) = (Vec::new(), 0);
    for channel in &animation.channels {
        let Valid(property) = channel.target.path else { continue };
        let sampler = animation.samplers.get(channel.sampler.value()).ok_or("it names a sampler that is not there")?;
        file.get(channel.target.node, "node")?;
        // A spline has a tangent on either side of each value. Sampled this finely, it does without them.
        let spacing = if sampler.interpolation == Valid(Interpolation::CubicSpline) { 3 } else { 1 };
        let values = file.items(sampler.output, [0.0; 4])?.into_iter().skip(spacing / 2).step_by(spacing);
        let keys = Vec::from_iter(
            file.items(sampler.input, [0.0])?.into_iter().map(|[time]| time).zip(values.map(Vec4::from)),
        );
        key_count += keys.len();
        if keys.is_empty() || key_count > MOST_KEYS_A_CLIP {
            return Err(format!("a channel has no keys, or all have more than {MOST_KEYS_A_CLIP}"));
        }
        let is_stepped = sampler.interpolation == Valid(Interpolation::Step);
        channels.push(Channel { node: channel.target.node.value(), property, is_stepped, keys });
    }
    Ok(channels)
}

pub(super) fn sample(
    file: &Container<'_>,
    nodes: &Nodes,
    joints: &[Joint],
    problems: &mut Vec<Problem>,
) -> (Poses, Vec<Clip>) {
    if joints.is_empty() {
        return Default::default();
    }
    let moves_of = |stances: &[Stance]| {
        let placed = nodes.placed(stances);
        joints.iter().map(move |joint| placed[joint.node] * joint.node_from_rest)
    };
    let (mut moves, mut clips) = (Vec::from_iter(moves_of(&nodes.rest)), Vec::new());
    for (number, animation) in file.root.animations.iter().enumerate() {
        let (name, first) = (animation.name.clone().unwrap_or_else(|| number.to_string()), moves.len() / joints.len());
        if first + MOST_POSES_A_CLIP > MOST_POSES || problems.len() > 20 {
            problems
                .push(Problem::warning(format!("the animations from `{name}` on are left out; there are too many")));
            break;
        }
        let left_out = |cause| problems.push(Problem::error(format!("animation `{name}` is left out: {cause}")));
        let Ok(channels) = channels_of(file, animation).map_err(left_out) else { continue };
        let seconds = channels.iter().flat_map(|it| it.keys.last()).map(|(time, _)| *time).fold(0.01, f32::max);
        let steps = ((seconds * POSES_A_SECOND).ceil() as usize).clamp(1, MOST_POSES_A_CLIP - 1);
        for step in 0..=steps {
            let (mut stances, now) = (nodes.rest.clone(), seconds * step as f32 / steps as f32);
            channels.iter().for_each(|channel| channel.apply(now, &mut stances[channel.node]));
            moves.extend(moves_of(&stances));
        }
        clips.push(Clip { name: name.to_lowercase(), poses: first..first + steps + 1, seconds });
    }
    (Poses { joints: joints.len(), moves }, clips)
}
