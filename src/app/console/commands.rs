//! The table of the console's commands.

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec3;

use super::{find_command, settings, unknown};
use crate::app::command::{Beginning, Cheat, Request};
use crate::app::menu::LONGEST_SAVE_NAME;
use crate::app::storage::{Listing, Slot};
use crate::app::{App, Resources};
use crate::format::Difficulty;
use crate::game::Player;

use crate::limits;
use crate::ui::Tone;

/// What is left for the app to do, or what was wrong with the line.
pub type CommandResult = Result<Option<Request>, String>;

pub struct ConsoleCommand {
    pub name: &'static str,
    arguments: &'static str,
    help: &'static str,
    /// It is given the rest of the line.
    pub run: fn(&mut App, &str) -> CommandResult,
    /// What the rest of the line might be, given how it begins.
    pub choices: fn(&Resources, &str) -> Vec<String>,
}

const fn command(
    [name, arguments, help]: [&'static str; 3],
    run: fn(&mut App, &str) -> CommandResult,
    choices: fn(&Resources, &str) -> Vec<String>,
) -> ConsoleCommand {
    ConsoleCommand {
        name,
        arguments,
        help,
        run,
        choices,
    }
}

#[rustfmt::skip]
pub static COMMANDS: [ConsoleCommand; 19] = [
    command(["help", "[COMMAND]", "Lists the commands, or explains one"], help, command_names),
    command(["map", "LEVEL [DIFFICULTY]", "Starts a level, by name or by path"], map, level_names),
    command(["restart", "", "Starts this level again"], |_, _| Ok(Some(Request::Restart)), nothing),
    command(["save", "[NAME]", "Saves under a name, or as the quick save"], save, own_save_names),
    command(["load", "[NAME]", "Loads a save, or the quick save"], load, save_names),
    command(["give", "THING|all", "Gives a weapon, ammunition or a pickup"], give, gifts),
    command(["god", "", "Turns harm off, or on again"], |_, _| cheat(Cheat::God), nothing),
    command(["fly", "", "Starts or stops flying through walls"], |_, _| cheat(Cheat::Fly), nothing),
    command(["goto", "X Y Z", "Puts your feet there"], goto, nothing),
    command(["where", "", "Says where you are"], locate, nothing),
    command(["trigger", "NAME", "Sets off whatever has that name"], trigger, entity_names),
    command(["signals", "", "Shows or hides signals during play"], signals, nothing),
    command(["warnings", "", "Lists this level's warnings"], warnings, nothing),
    command(["set", "[OPTION [VALUE]]", "Shows or changes options"], settings::set, settings::options),
    command(["bind", "[BUTTON [ACTION]]", "Shows or changes bindings"], settings::bind, settings::bindings),
    command(["unbind", "BUTTON", "Makes a button do nothing"], settings::unbind, settings::buttons),
    command(["screenshot", "", "Closes the console and takes one"], |_, _| Ok(Some(Request::Screenshot)), nothing),
    command(["clear", "", "Empties the console"], clear, nothing),
    command(["quit", "", "Leaves the game"], |_, _| Ok(Some(Request::Quit)), nothing),
];

pub fn reply(app: &mut App, text: impl Into<String>) -> CommandResult {
    app.resources.log.reply(text);
    Ok(None)
}

/// The complaint about a command whose arguments make no sense.
pub fn usage(name: &str) -> String {
    let arguments = find_command(name).map_or("", |command| command.arguments);
    format!("expected `{name} {arguments}`")
}

fn cheat(cheat: Cheat) -> CommandResult {
    Ok(Some(Request::Cheat(cheat)))
}

fn help(app: &mut App, name: &str) -> CommandResult {
    let commands = match name {
        "" => &COMMANDS,
        _ => std::slice::from_ref(find_command(name)?),
    };
    for command in commands {
        let usage = format!("{} {}", command.name, command.arguments);
        app.resources
            .log
            .reply(format!("{usage:24}{}", command.help));
    }
    Ok(None)
}

fn map(app: &mut App, arguments: &str) -> CommandResult {
    let resources = &mut app.resources;
    let split = arguments.rsplit_once(' ');
    let chosen =
        split.and_then(|(name, last)| Some((name.trim(), last.parse::<Difficulty>().ok()?)));
    let (name, difficulty) = chosen.unwrap_or((arguments, resources.difficulty));
    if name.is_empty() {
        return Err(usage("map"));
    }
    if !Path::new(name).is_file() {
        return Ok(Some(Request::NewGame(
            Beginning::Level(name.to_owned()),
            difficulty,
        )));
    }
    resources.difficulty = difficulty;
    Ok(Some(Request::Open(resources.source_at(Path::new(name)))))
}

fn save(app: &mut App, name: &str) -> CommandResult {
    if name.is_empty() {
        return Ok(Some(Request::Save(Slot::Quick, None)));
    }
    if name.chars().count() > LONGEST_SAVE_NAME {
        return Err(format!(
            "a name can have {LONGEST_SAVE_NAME} characters at most"
        ));
    }
    let same = own_saves(&app.resources).find(|save| is_called(save, name));
    let slot = same
        .map(|save| save.slot)
        .or(app.resources.storage.free_slot());
    let slot = slot.ok_or("every slot is taken: replace a save, or delete one in the menu")?;
    Ok(Some(Request::Save(slot, Some(name.to_owned()))))
}

fn load(app: &mut App, name: &str) -> CommandResult {
    let saves = app.resources.storage.saves();
    match saves.iter().find(|save| is_called(save, name)) {
        _ if name.is_empty() => Ok(Some(Request::Load(Slot::Quick))),
        Some(save) => Ok(Some(Request::Load(save.slot))),
        None => Err(unknown("save", name, saves.iter().map(Listing::name))),
    }
}

fn is_called(save: &Listing, name: &str) -> bool {
    save.name().to_lowercase() == name.to_lowercase()
}

fn give(app: &mut App, name: &str) -> CommandResult {
    let (name, known) = (name.to_lowercase(), gifts(&app.resources, ""));
    match name.as_str() {
        "" => Err(usage("give")),
        "all" => cheat(Cheat::GiveAll),
        _ if known.contains(&name) => cheat(Cheat::Give(name)),
        _ => Err(unknown("weapon, ammunition or pickup", &name, known)),
    }
}

/// It takes a position as `where` and the placement file write one, too.
fn goto(_: &mut App, arguments: &str) -> CommandResult {
    let words = arguments
        .split([' ', ',', '[', ']'])
        .filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.parse()
            .ok()
            .filter(|x: &f64| x.abs() <= limits::MAGNITUDE)
    };
    match Vec::from_iter(words.map(number))[..] {
        [Some(x), Some(y), Some(z)] => cheat(Cheat::Teleport(DVec3::new(x, y, z))),
        _ => Err(usage("goto")),
    }
}

fn locate(app: &mut App, _: &str) -> CommandResult {
    let scene = app.scene().ok_or("no level is in view")?;
    let (view, player) = (scene.view, &scene.interpolation.after.player);
    let (DVec3 { x, y, z }, eye) = (player.walker.feet, view.eye);
    let (name, yaw, pitch) = (&app.resources.loaded.level.name, view.yaw, view.pitch);
    let feet = format!("{name}: at = [{x:.2}, {y:.2}, {z:.2}], yaw = {yaw:.0}");
    let (x, y, z) = eye.into();
    reply(
        app,
        format!("{feet}\nview: {x:.2} {y:.2} {z:.2} {yaw:.1} {pitch:.1}"),
    )
}

fn trigger(app: &mut App, name: &str) -> CommandResult {
    let (name, known) = (name.to_lowercase(), entity_names(&app.resources, ""));
    match name.as_str() {
        "" => Err(usage("trigger")),
        _ if known.contains(&name) => cheat(Cheat::SetOff(name)),
        _ => Err(unknown("name", &name, known)),
    }
}

fn signals(app: &mut App, _: &str) -> CommandResult {
    app.resources.log.shows_signals ^= true;
    match app.resources.log.shows_signals {
        true => reply(app, "Signals show during play"),
        false => reply(app, "Signals show only here"),
    }
}

fn warnings(app: &mut App, _: &str) -> CommandResult {
    let Resources { log, loaded, .. } = &mut app.resources;
    log.list(Tone::Warning, &loaded.level.warnings);
    log.list(Tone::Error, &loaded.errors);
    let count = loaded.level.warnings.len();
    reply(
        app,
        format!("Warnings: {count}. `deadleaf check` looks for more."),
    )
}

fn clear(app: &mut App, _: &str) -> CommandResult {
    app.resources.log.lines.clear();
    Ok(None)
}

fn nothing(_: &Resources, _: &str) -> Vec<String> {
    Vec::new()
}

fn command_names(_: &Resources, _: &str) -> Vec<String> {
    COMMANDS
        .iter()
        .map(|command| command.name.to_owned())
        .collect()
}

fn level_names(resources: &Resources, _: &str) -> Vec<String> {
    resources.home.level_names()
}

fn own_saves(resources: &Resources) -> impl Iterator<Item = Listing> {
    let saves = resources.storage.saves().into_iter();
    saves.filter(|save| matches!(save.slot, Slot::Named(_)))
}

fn own_save_names(resources: &Resources, _: &str) -> Vec<String> {
    own_saves(resources).map(|save| save.name()).collect()
}

fn save_names(resources: &Resources, _: &str) -> Vec<String> {
    resources
        .storage
        .saves()
        .iter()
        .map(Listing::name)
        .collect()
}

fn gifts(resources: &Resources, _: &str) -> Vec<String> {
    let things = Player::gifts(&resources.loaded.level.catalog)
        .into_iter()
        .cloned();
    things.chain(["all".into()]).collect()
}

fn entity_names(resources: &Resources, _: &str) -> Vec<String> {
    let entities = resources.loaded.level.entities.iter();
    let names = entities.filter_map(|(_, entity)| entity.identity.name.clone());
    Vec::from_iter(BTreeSet::from_iter(names))
}
