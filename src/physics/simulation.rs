//! A world in rapier, beside a copy of its bodies as the last step left them.

use rapier2d::prelude::*;

use super::colliding::{Finder, Pressure};
use super::parts::ranges::PLACE;
use super::parts::{Body, Joint, Kind, Motion, Traits};
use super::past::{Change, Key};
use super::rules::{self, Rules, Walls};
use super::touches::{self, Entered, Touch};
use super::{Refusal, Scene, joints};

/// In pixels. Rapier's tolerances are shares of a metre.
const METRE: f32 = 50.0;
/// In pixels a second.
pub const TOP_SPEED: f32 = 20_000.0;
/// In pixels a second. Bodies that all stay slower for half a second fall asleep.
const STILL: f32 = 1.0;
/// In pixels. A driven body that is put further away jumps there, and pushes nothing on its way.
const LONGEST_DRIVE: f32 = 200.0;
/// Besides the usual four, for bodies that are joined to each other, and all that they touch.
const CHAIN_SUBSTEPS: usize = 4;

pub struct Entry {
    id: u32,
    pub body: Body,
    handle: RigidBodyHandle,
    pub pieces: Vec<ColliderHandle>,
    /// Half the width of its thinnest piece.
    thickness: f32,
}

pub fn id_of(piece: &Collider) -> u32 {
    piece.user_data as u32
}

fn rank_of(piece: &Collider) -> u32 {
    (piece.user_data >> 32) as u32
}

fn place_of(entries: &[Entry], id: u32) -> Result<usize, usize> {
    entries.binary_search_by_key(&id, |entry| entry.id)
}

pub fn entry_of<'a>(entries: &'a [Entry], piece: &Collider) -> Option<&'a Entry> {
    entries.get(place_of(entries, id_of(piece)).ok()?)
}

pub struct Simulation {
    /// Of the past that it has played.
    pub key: Key,
    world: PhysicsWorld,
    finder: Finder,
    background: RigidBodyHandle,
    next_id: u32,
    /// In the order of their ids.
    entries: Vec<Entry>,
    joints: Vec<(Joint, Option<ImpulseJointHandle>)>,
    /// `None` once one has changed.
    walls: Option<Walls>,
    touches: Vec<Touch>,
    /// Taken over from the simulation before, until the first step.
    rests: Vec<(u32, f32)>,
}

fn rigid_body(Body { motion, traits }: &Body) -> RigidBody {
    let builder = match traits.kind {
        Kind::Fixed => RigidBodyBuilder::fixed(),
        Kind::Driven => RigidBodyBuilder::kinematic_position_based(),
        Kind::Moving => RigidBodyBuilder::dynamic().linvel(motion.velocity).angvel(motion.spin),
    };
    let mass = MassProperties::new(Vector::ZERO, traits.mass, traits.mass * traits.outline.inertia());
    let mut body = builder
        .pose(motion.pose())
        .additional_mass_properties(mass)
        .linear_damping(traits.damping)
        .angular_damping(traits.damping)
        .gravity_scale(traits.gravity_scale)
        .build();
    body.lock_rotations(traits.is_upright, false);
    body.activation_mut().normalized_linear_threshold = STILL / METRE;
    body
}

fn collider(shape: SharedShape, traits: &Traits) -> ColliderBuilder {
    // Two frictions give their geometric mean, so that ice is slippery whatever is on it.
    let builder = ColliderBuilder::new(shape)
        .density(0.0)
        .friction(traits.friction.sqrt())
        .friction_combine_rule(CoefficientCombineRule::Multiply)
        .restitution(traits.bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .active_hooks(rules::hooks_for(traits));
    if !traits.is_sensor {
        return builder;
    }
    let sensed = ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
    builder.sensor(true).active_collision_types(sensed).active_events(ActiveEvents::COLLISION_EVENTS)
}

impl Simulation {
    pub fn new() -> Simulation {
        let finder = Finder::default();
        // Written out, since the default world would link the finder that ours replaces.
        let mut world = PhysicsWorld {
            gravity: Vector::ZERO,
            integration_parameters: IntegrationParameters {
                length_unit: METRE,
                warmstart_joints: true,
                // With less, a loaded chain of ropes stretches for ever.
                normalized_max_corrective_velocity: 1000.0 / METRE,
                normalized_max_linear_velocity: TOP_SPEED / METRE,
                ..IntegrationParameters::default()
            },
            narrow_phase: NarrowPhase::with_query_dispatcher(finder.clone()),
            physics_pipeline: Default::default(),
            collision_pipeline: Default::default(),
            islands: Default::default(),
            broad_phase: Default::default(),
            bodies: Default::default(),
            colliders: Default::default(),
            impulse_joints: Default::default(),
            multibody_joints: Default::default(),
            soft_bodies: Default::default(),
            ccd_solver: Default::default(),
        };
        Simulation {
            key: Key::default(),
            background: world.insert_body(RigidBodyBuilder::fixed()),
            world,
            finder,
            next_id: 1,
            entries: Vec::new(),
            joints: Vec::new(),
            walls: None,
            touches: Vec::new(),
            rests: Vec::new(),
        }
    }

    fn entry(&self, id: u32) -> Option<&Entry> {
        self.entries.get(place_of(&self.entries, id).ok()?)
    }

    pub fn body(&self, id: u32) -> Option<&Body> {
        self.entry(id).map(|entry| &entry.body)
    }

    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// Its pieces, joints and pairs of neighbours: what its memory and its time grow with.
    pub fn weight(&self) -> usize {
        let pairs = &self.world.narrow_phase;
        self.world.colliders.len()
            + self.joints.len()
            + pairs.contact_pairs().count()
            + pairs.intersection_pairs().count()
    }

    // Comparing with a script's values.

    /// What makes it like a scene, and the id of each of the scene's bodies.
    pub fn compare(&self, scene: &Scene, dt: f32) -> Result<(Change, Vec<u32>), Refusal> {
        let mut change = Change { dt, gravity: scene.gravity, next_id: self.next_id, ..Change::default() };
        let mut is_kept = vec![false; self.entries.len()];
        let mut ids = Vec::with_capacity(scene.bodies.len());
        for (place, (id, body)) in scene.bodies.iter().enumerate() {
            // A script that copies a body copies its id too.
            let known = place_of(&self.entries, *id).ok().filter(|known| !is_kept[*known]);
            let id = known.map_or(change.next_id, |_| *id);
            match known {
                Some(known) => is_kept[known] = true,
                None => change.next_id = change.next_id.wrapping_add(1).max(1),
            }
            match known.map(|known| &self.entries[known].body) {
                Some(old) if old == body => {}
                Some(old) if old.traits == body.traits => change.moved.push((id, body.motion)),
                _ => match body.traits.outline.flaw() {
                    Some(flaw) => return Err(Refusal::Flawed(place, flaw)),
                    None => change.made.push((id, body.clone())),
                },
            }
            ids.push(id);
        }
        let gone = self.entries.iter().zip(is_kept).filter(|(_, is_kept)| !is_kept);
        change.removed = gone.map(|(entry, _)| entry.id).collect();

        let id_at = |place: u32| ids.get((place as usize).wrapping_sub(1)).copied().unwrap_or(0);
        let joints = scene.joints.iter().map(|joint| Joint { ends: joint.ends.map(id_at), ..*joint });
        if !joints.clone().eq(self.joints.iter().map(|(joint, _)| *joint)) {
            change.joints = Some(joints.collect());
        }
        Ok((change, ids))
    }

    pub fn would_stay_still(&self, change: &Change) -> bool {
        let is_still = |Entry { body: Body { motion, traits }, handle, .. }: &Entry| match traits.kind {
            Kind::Fixed => true,
            Kind::Driven if motion.velocity != Vector::ZERO || motion.spin != 0.0 => false,
            _ => self.world.bodies[*handle].is_sleeping(),
        };
        change.gravity == self.world.gravity
            && change.removed.len() + change.made.len() + change.moved.len() == 0
            && change.joints.is_none()
            && self.entries.iter().all(is_still)
    }

    /// The change that makes a new simulation like this one.
    pub fn describe(&self) -> Change {
        let rest = |entry: &Entry| {
            let activation = self.world.bodies[entry.handle].activation();
            let seconds = if activation.sleeping { 1.0 } else { activation.time_since_can_sleep.min(1.0) };
            (seconds > 0.0 && entry.body.traits.kind == Kind::Moving).then_some((entry.id, seconds))
        };
        let mut pressures = Vec::new();
        for pair in self.world.narrow_phase.contact_pairs() {
            let pieces = [pair.collider1, pair.collider2].map(|piece| &self.world.colliders[piece]);
            let points = pair.manifolds().iter().flat_map(|manifold| &manifold.points);
            pressures.extend(points.map(|point| Pressure {
                pieces: pieces.map(|piece| [id_of(piece), rank_of(piece)]),
                point: point.local_p1,
                total: point.data.impulse,
                normal: point.data.warmstart_impulse,
                tangent: point.data.warmstart_tangent_impulse[0],
            }));
        }
        pressures.retain(|one| {
            one.total > 0.0 && (one.total + one.normal + one.tangent).is_finite() && one.point.is_finite()
        });
        Change {
            gravity: self.world.gravity,
            next_id: self.next_id,
            made: self.entries.iter().map(|entry| (entry.id, entry.body.clone())).collect(),
            joints: Some(self.joints.iter().map(|(joint, _)| *joint).collect()),
            rests: self.entries.iter().filter_map(rest).collect(),
            touching: self.touches.iter().map(|touch| touch.ids).collect(),
            pressures,
            strains: self.joints.iter().map(|(_, handle)| self.strain(*handle)).collect(),
            ..Change::default()
        }
    }

    fn strain(&self, handle: Option<ImpulseJointHandle>) -> Vec<f32> {
        let Some(mut joint) = handle.and_then(|handle| self.world.impulse_joints.get(handle)).cloned() else {
            return Vec::new();
        };
        joints::strain(&mut joint).map(|impulse| if impulse.is_finite() { *impulse } else { 0.0 }).to_vec()
    }

    // Playing a change.

    fn set_strain(&mut self, handle: Option<ImpulseJointHandle>, strain: &[f32]) {
        if let Some(joint) = handle.and_then(|handle| self.world.impulse_joints.get_mut(handle, false)) {
            joints::strain(joint).into_iter().zip(strain).for_each(|(impulse, old)| *impulse = *old);
        }
    }

    /// Returns the touches from before its time passed.
    pub fn play(&mut self, change: &Change) -> Vec<Touch> {
        self.next_id = change.next_id;
        if self.world.gravity != change.gravity {
            self.world.gravity = change.gravity;
            self.world.wake_up_all(true);
        }
        for id in change.removed.iter().chain(change.made.iter().map(|(id, _)| id)) {
            self.remove(*id);
        }
        for (id, body) in &change.made {
            self.add(*id, body);
        }
        for (id, motion) in &change.moved {
            self.put(*id, *motion);
        }
        if change.joints.is_some() || !change.made.is_empty() {
            self.join(change.joints.as_deref());
        }
        if change.dt == 0.0 {
            self.take_over(change);
            return Vec::new();
        }
        self.advance(change.dt)
    }

    fn take_over(&mut self, change: &Change) {
        self.rests.clone_from(&change.rests);
        for (index, strain) in change.strains.iter().enumerate() {
            self.set_strain(self.joints.get(index).and_then(|(_, handle)| *handle), strain);
        }
        self.touches = change.touching.iter().map(|ids| Touch { ids: *ids, ..Touch::default() }).collect();
        let shape = |[id, rank]: [u32; 2]| {
            Some(self.world.colliders[*self.entry(id)?.pieces.get(rank as usize)?].shared_shape())
        };
        for pressure in &change.pressures {
            if let [Some(first), Some(second)] = pressure.pieces.map(shape) {
                self.finder.expect([first, second], *pressure);
            }
        }
    }

    fn remove(&mut self, id: u32) {
        let Ok(place) = place_of(&self.entries, id) else { return };
        let entry = self.entries.remove(place);
        self.world.remove_body(entry.handle);
        if rules::is_wall(&entry.body.traits) {
            self.walls = None;
        }
    }

    fn add(&mut self, id: u32, body: &Body) {
        let Err(place) = place_of(&self.entries, id) else { return };
        let handle = self.world.insert_body(rigid_body(body));
        let mut entry = Entry { id, body: body.clone(), handle, pieces: Vec::new(), thickness: f32::MAX };
        for (shape, rank) in body.traits.outline.pieces().into_iter().zip(0_u128..) {
            entry.thickness = entry.thickness.min(shape.ccd_thickness());
            let piece = collider(shape, &body.traits).user_data(rank << 32 | u128::from(id));
            entry.pieces.push(self.world.insert_collider(piece, Some(handle)));
        }
        self.entries.insert(place, entry);
        if rules::is_wall(&body.traits) {
            self.walls = None;
        }
    }

    fn put(&mut self, id: u32, motion: Motion) {
        let Ok(place) = place_of(&self.entries, id) else { return };
        let Entry { body, handle, .. } = &mut self.entries[place];
        let old = std::mem::replace(&mut body.motion, motion);
        let rigid = &mut self.world.bodies[*handle];
        let is_driven_there =
            body.traits.kind == Kind::Driven && old.place.distance(motion.place) <= LONGEST_DRIVE;
        if (old.place, old.angle) != (motion.place, motion.angle) && !is_driven_there {
            rigid.set_position(motion.pose(), true);
        }
        if body.traits.kind == Kind::Moving {
            rigid.set_linvel(motion.velocity, true);
            rigid.set_angvel(motion.spin, true);
        }
        rigid.wake_up(true);
        if body.traits.kind == Kind::Fixed {
            self.walls = None;
            self.wake_those_tied_to(id);
        }
    }

    fn wake_those_tied_to(&mut self, id: u32) {
        let touching = self.touches.iter().map(|touch| touch.ids);
        let pairs = touching.chain(self.joints.iter().map(|(joint, _)| joint.ends));
        for other in pairs.filter(|pair| pair.contains(&id)).flatten() {
            if let Ok(place) = place_of(&self.entries, other) {
                self.world.wake_up(self.entries[place].handle, true);
            }
        }
    }

    /// Takes new joints, if any, and ties again those whose body was made anew.
    fn join(&mut self, new: Option<&[Joint]>) {
        let old = std::mem::take(&mut self.joints);
        let wanted = new.map_or_else(|| old.iter().map(|(joint, _)| *joint).collect(), <[Joint]>::to_vec);
        let mut kept = vec![None; wanted.len()];
        let mut strains = vec![Vec::new(); wanted.len()];
        for (index, (joint, handle)) in old.iter().enumerate() {
            let Some(handle) = handle.filter(|handle| self.world.impulse_joints.contains(*handle)) else {
                continue;
            };
            if wanted.get(index) == Some(joint) {
                kept[index] = Some(handle);
                continue;
            }
            // A rope that is being wound up still holds its load.
            if wanted.get(index).is_some_and(|new| (new.ends, new.anchors) == (joint.ends, joint.anchors)) {
                strains[index] = self.strain(Some(handle));
            }
            self.world.remove_impulse_joint(handle);
        }
        for ((joint, kept), strain) in wanted.into_iter().zip(kept).zip(strains) {
            let handle = kept.or_else(|| self.tie(&joint));
            if kept.is_none() {
                self.set_strain(handle, &strain);
            }
            self.joints.push((joint, handle));
        }
    }

    fn tie(&mut self, joint: &Joint) -> Option<ImpulseJointHandle> {
        let handle =
            |id| if id == 0 { Some(self.background) } else { self.entry(id).map(|entry| entry.handle) };
        let (first, second) = (handle(joint.ends[0])?, handle(joint.ends[1])?);
        if self.world.bodies[first].is_dynamic() && self.world.bodies[second].is_dynamic() {
            self.world.bodies[first].set_additional_solver_iterations(CHAIN_SUBSTEPS);
        }
        let can_move = self.world.bodies[first].is_dynamic() || self.world.bodies[second].is_dynamic();
        (can_move && first != second)
            .then(|| self.world.insert_impulse_joint(second, first, joints::built(joint)))
    }

    // Letting time pass.

    fn advance(&mut self, dt: f32) -> Vec<Touch> {
        for entry in &self.entries {
            prepare(entry, &mut self.world.bodies, dt);
        }
        let walls = self.walls.get_or_insert_with(|| Walls::of(&self.entries, &self.world.colliders));
        let entered = Entered::default();
        self.world.integration_parameters.dt = dt;
        self.world.step_with_events(&Rules { entries: &self.entries, walls, dt }, &entered);
        self.finder.forget();

        for entry in &mut self.entries {
            follow(entry, &mut self.world.bodies, dt);
        }
        // Rapier's first step takes every body for one that has just moved.
        for (id, seconds) in std::mem::take(&mut self.rests) {
            let still = self.entry(id).filter(|entry| entry.body.motion.velocity.length() < 2.0 * STILL);
            if let Some(handle) = still.map(|entry| entry.handle) {
                self.world.bodies[handle].activation_mut().time_since_can_sleep = seconds;
            }
        }
        let now = touches::find(&self.world.narrow_phase, &self.world.colliders, entered, &self.touches);
        std::mem::replace(&mut self.touches, now)
    }
}

/// Where a driven body is after a step.
fn driven(motion: Motion, dt: f32) -> Motion {
    let place = motion.place + motion.velocity.clamp_length_max(TOP_SPEED) * dt;
    let angle = if motion.spin == 0.0 {
        motion.angle
    } else {
        libm::remainderf(motion.angle + motion.spin * dt, std::f32::consts::TAU)
    };
    Motion { place: within_reach(place), angle, ..motion }
}

fn within_reach(place: Vector) -> Vector {
    place.clamp(Vector::splat(*PLACE.start()), Vector::splat(*PLACE.end()))
}

/// Tells a driven body where to go, and a moving one how carefully to look ahead.
fn prepare(entry: &Entry, bodies: &mut RigidBodySet, dt: f32) {
    let (motion, rigid) = (entry.body.motion, &bodies[entry.handle]);
    match entry.body.traits.kind {
        Kind::Fixed => {}
        Kind::Driven => {
            let target = driven(motion, dt).pose();
            if target != *rigid.position() {
                bodies[entry.handle].set_next_kinematic_position(target);
            }
        }
        Kind::Moving => {
            let stride = motion.velocity.length() * dt;
            // Rapier sweeps any fast body against fixed ones. This adds the driven and the slow ones.
            let is_fast = stride > entry.thickness / 2.0;
            // And this makes a slower body stop on a surface, and not a stride into it.
            let foresight = if stride > 1.0 { entry.thickness } else { 0.0 };
            if (is_fast, foresight) != (rigid.is_ccd_enabled(), rigid.soft_ccd_prediction()) {
                bodies[entry.handle].enable_ccd(is_fast);
                bodies[entry.handle].set_soft_ccd_prediction(foresight);
            }
        }
    }
}

/// Copies where a body has gone. One that has left the world's reach, or whose sums have overflowed, is stopped.
fn follow(entry: &mut Entry, bodies: &mut RigidBodySet, dt: f32) {
    let (old, rigid) = (entry.body.motion, &bodies[entry.handle]);
    entry.body.motion = match entry.body.traits.kind {
        Kind::Fixed => old,
        Kind::Driven => driven(old, dt),
        Kind::Moving => {
            let turned = rigid.position().rotation;
            let is_upright = entry.body.traits.is_upright && old.spin == 0.0;
            let new = Motion {
                place: rigid.translation(),
                angle: if is_upright { old.angle } else { libm::atan2f(turned.im, turned.re) },
                velocity: rigid.linvel(),
                spin: rigid.angvel(),
            };
            if new.is_sound() && rigid.is_enabled() {
                new
            } else {
                let rigid = &mut bodies[entry.handle];
                rigid.set_position(old.pose(), true);
                rigid.set_linvel(Vector::ZERO, true);
                rigid.set_angvel(0.0, true);
                rigid.set_enabled(true);
                Motion { velocity: Vector::ZERO, spin: 0.0, ..old }
            }
        }
    };
}
