//! The parts of `math` that must give the same result on every machine.

use mlua::Value;

use super::args::{Wrong, arg};
use crate::text;

/// Any number, as standard Lua takes it: infinities, NaN and numeric strings too.
struct Real(f64);

arg! {
    Real = "number", |value| match value {
        Value::Number(number) => Ok(Real(*number)),
        Value::String(string) => {
            string.to_string_lossy().trim().parse().map(Real).map_err(|_| Wrong::new(text!("un nombre", "a number"), value))
        }
        _ => f64::read(value).map(Real),
    }, |slot| slot.number().map(Real);
}

/// A whole number, or a string that holds one.
struct Whole(i64);

arg! {
    Whole = "integer", |value| match value {
        Value::String(_) => i64::read(&Value::Number(Real::read(value)?.0)).map(Whole),
        _ => i64::read(value).map(Whole),
    }, |slot| slot.integer().map(Whole);
}

functions! {
    with lua, context;

    /// As in standard Lua, from the engine's seeded generator (PCG, `Pcg64Mcg`).
    /// Example: local die = math.random(6)
    @Quick fn math.random(m: Option<Whole>, n: Option<Whole>) -> "number" {
        let (low, high) = match (m, n) {
            (None, _) => return Ok(Value::Number(context.random_fraction())),
            (Some(Whole(0)), None) => (i64::MIN, i64::MAX),
            (Some(Whole(high)), None) => (1, high),
            (Some(Whole(low)), Some(Whole(high))) => (low, high),
        };
        if low > high {
            return Err(text!("math.random : il n'y a aucun nombre de {low} à {high}.", "math.random: the interval is empty, from {low} to {high}.").into());
        }
        Ok(Value::Integer(context.random_between(low, high)))
    }

    /// Starts the generator again from a number. Without one, it goes on from where it is. Returns the seed, and 0.
    /// Example: math.randomseed(42)
    fn math.randomseed(seed: Value) -> "integer, integer" {
        match seed {
            Value::Nil => {}
            Value::Integer(seed) => context.reseed(seed as u64),
            other => {
                let seed = other.as_f64().unwrap_or_default();
                context.reseed(if seed.fract() == 0.0 { seed as i64 as u64 } else { seed.to_bits() });
            }
        }
        Ok((context.seed() as i64, 0))
    }

    @Quick fn math.sin(x: Real) { Ok(libm::sin(x.0)) }
    @Quick fn math.cos(x: Real) { Ok(libm::cos(x.0)) }
    @Quick fn math.tan(x: Real) { Ok(libm::tan(x.0)) }
    @Quick fn math.asin(x: Real) { Ok(libm::asin(x.0)) }
    @Quick fn math.acos(x: Real) { Ok(libm::acos(x.0)) }
    @Quick fn math.atan(y: Real, x: Option<Real>) { Ok(libm::atan2(y.0, x.map_or(1.0, |x| x.0))) }
    @Quick fn math.exp(x: Real) { Ok(libm::exp(x.0)) }
    @Quick fn math.log(x: Real, base: Option<Real>) {
        Ok(match base.map(|base| base.0) {
            None => libm::log(x.0),
            Some(2.0) => libm::log2(x.0),
            Some(10.0) => libm::log10(x.0),
            Some(base) => libm::log(x.0) / libm::log(base),
        })
    }
}
