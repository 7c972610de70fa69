//! What happened in one tick, for whoever shows it or plays it.

use glam::DVec3;

use crate::assets::ModelId;
use crate::format::kinds::Color;
use crate::level::EntityId;

#[derive(Clone, Debug, PartialEq)]
pub enum GameEvent {
    /// One with no place is the player's own.
    Sound {
        name: String,
        at: Option<DVec3>,
    },
    /// The player's weapon went off.
    Fired,
    EnemyFired {
        at: DVec3,
    },
    /// A shot struck a surface, or else something that it harms.
    Impact {
        at: DVec3,
        normal: DVec3,
        on_target: bool,
    },
    Explosion {
        at: DVec3,
        radius: f64,
    },
    /// The path of a shot that leaves a trail.
    Beam {
        from: DVec3,
        to: DVec3,
        color: Color,
    },
    /// A projectile burst into a puddle.
    Splash {
        at: DVec3,
        color: Color,
    },
    /// A machine or a prop fell apart.
    Shattered {
        entity: EntityId,
        model: ModelId,
        at: DVec3,
        yaw: f64,
        scale: f64,
    },
    /// The player harmed an enemy.
    Hit,
    /// The player was harmed.
    Hurt {
        amount: i32,
        from: Option<DVec3>,
    },
    PickedUp,
    /// A platform or a teleporter added to the player's yaw, which their controls have to follow.
    Turned {
        degrees: f64,
    },
    Message(String),
    /// The level asks for the game to be saved here.
    Checkpoint,
    /// A placed sound that plays once was targeted.
    Sounded(EntityId),
    /// One entity set off another. With no `source`, the signal came from outside the level.
    Signalled {
        source: Option<EntityId>,
        target: EntityId,
    },
}

impl GameEvent {
    pub fn sound(name: &str, at: Option<DVec3>) -> Self {
        Self::Sound {
            name: name.to_owned(),
            at,
        }
    }

    /// The sparks of something that comes out of nowhere.
    pub fn appearance(at: DVec3) -> Self {
        Self::Impact {
            at,
            normal: DVec3::Y,
            on_target: true,
        }
    }

    /// Tells the player why something does not work.
    pub fn refusal(message: String) -> [Self; 2] {
        [Self::Message(message), Self::sound("locked", None)]
    }

    /// The sound that a kind names, if it names one.
    pub fn named_sound(name: &Option<String>, at: Option<DVec3>) -> Option<Self> {
        name.as_deref().map(|name| Self::sound(name, at))
    }
}
