//! Pins, ropes and springs, as rapier's joints. Its first body is our second, so that a motor turns our first.

use rapier2d::prelude::*;

use super::parts::{Joint, Link, rotation};

/// How eagerly a motor makes up the speed that it lacks, each second.
const MOTOR_RESPONSE: f32 = 1e4;

pub fn built(joint: &Joint) -> GenericJoint {
    let mut turned = 0.0;
    let mut built: GenericJoint = match joint.link {
        Link::Pin { rest_angle, limits, motor } => {
            turned = rest_angle;
            let mut pin = RevoluteJointBuilder::new().contacts_enabled(false);
            if let Some(limits) = limits {
                pin = pin.limits(limits);
            }
            if let Some([speed, torque]) = motor {
                pin = pin.motor_velocity(speed, MOTOR_RESPONSE).motor_max_force(torque);
            }
            pin.into()
        }
        // With no length at all, it would have no direction to pull in.
        Link::Rope { length } => RopeJointBuilder::new(length.max(0.01)).into(),
        Link::Spring { length, frequency, damping } => {
            let pulse = std::f32::consts::TAU * frequency;
            let spring = SpringJointBuilder::new(length, pulse * pulse, 2.0 * damping * pulse);
            spring.spring_model(MotorModel::AccelerationBased).into()
        }
    };
    built.local_frame1 = Pose::from_parts(joint.anchors[1], rotation(turned));
    built.local_frame2 = Pose::from_translation(joint.anchors[0]);
    built
}
