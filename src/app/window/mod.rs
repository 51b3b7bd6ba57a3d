//! The Bevy app: one window, one camera, and the shell drawn into it.

mod camera;
mod graphics;
mod icon;
mod log;
mod modifiers;
mod patches;
mod start_up;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{
    MonitorSelection, PrimaryWindow, RequestRedraw, WindowCloseRequested, WindowMode, WindowResizeConstraints,
    WindowResized, WindowScaleFactorChanged,
};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::{
    EguiContext, EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
};

use super::services::Request;
use super::settings::LEAST_WINDOW;
use super::shell::Shell;
use super::storage::Storage;
use super::{rescue, theme, worker};
use graphics::Graphics;

pub use start_up::check_display;

/// How often an idle window wakes, for a tooltip that is due or a blinking cursor.
const IDLE_WAKE: Duration = Duration::from_millis(500);
const ASLEEP: Duration = Duration::from_secs(30);
const RESIZING_FRAMES: u8 = 4;

/// Why the window did not close in the usual way.
pub enum Closed {
    NeverOpened(String),
    ByAFault(String),
}

/// The shell, shared so that it outlives a panic that takes the app down.
#[derive(Clone)]
struct Hosted(Rc<RefCell<Shell>>);

/// The notice of a fault that the window cannot go on from.
#[derive(Clone, Default)]
struct LastWords(Rc<Cell<Option<String>>>);

/// Opens the window on the main menu, or on what is asked for.
pub fn run(first: Option<Request>) -> Result<(), Closed> {
    let storage = Storage::for_this_user();
    log::start(&storage.log_file());
    let opened = start_up::check_display()
        .and_then(|()| Graphics::find())
        .and_then(|graphics| start_up::without_panicking(|| build(graphics)));
    let mut app = opened.inspect_err(|cause| error!("{cause}")).map_err(Closed::NeverOpened)?;
    let (shell, last_words) = (Hosted(Rc::new(RefCell::new(Shell::new(storage, first)))), LastWords::default());
    app.insert_non_send(shell.clone()).insert_non_send(last_words.clone());
    let what_happened = match worker::attempt(move || app.run()) {
        Ok(AppExit::Success) => return last_words.0.take().map(Closed::ByAFault).map_or(Ok(()), Err),
        Ok(AppExit::Error(_)) => "The graphics driver failed, and the window had to close.".into(),
        Err(cause) => format!("Estafette met a fault in the program, and the window had to close: {cause}."),
    };
    Err(Closed::ByAFault(rescue::keep_work(&mut shell.0.borrow_mut(), &what_happened)))
}

fn build(graphics: Graphics) -> App {
    let [min_width, min_height] = LEAST_WINDOW.into();
    let mut window = Window {
        title: "Estafette".into(),
        name: Some("estafette".into()),
        resolution: (1600, 900).into(),
        resize_constraints: WindowResizeConstraints { min_width, min_height, ..default() },
        ..default()
    };
    window.set_maximized(true);
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .add_before::<RenderPlugin>(graphics)
        .disable::<RenderPlugin>()
        .disable::<LogPlugin>()
        // It would notice Ctrl+C only when the sleeping window next woke.
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default(), modifiers::plugin, icon::plugin, TilemapPlugin))
        .init_non_send::<patches::Patches>()
        .insert_resource(WinitSettings::desktop_app())
        .insert_resource(ClearColor(Color::srgb_u8(theme::PAPER.r(), theme::PAPER.g(), theme::PAPER.b())))
        .add_systems(
            PreUpdate,
            (drop_stale_modifiers, tell_the_time)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        // Else a new font texture reaches the renderer a frame late, and that frame has no text or panels at all.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems))
        .add_systems(Startup, (camera::spawn, mend_blending))
        .add_systems(Update, redraw_after_resizing)
        .add_systems(EguiPrimaryContextPass, (draw, camera::follow, patches::follow, dress_window).chain());
    #[cfg(feature = "sound")]
    app.add_systems(EguiPrimaryContextPass, play_sounds.after(draw));
    app
}

/// The egui integration turns colours to linear light with their alpha still multiplied in, which gives everything
/// translucent a grey cast on light paper. If its shader no longer has this line, this changes nothing.
fn mend_blending(mut shaders: ResMut<Assets<Shader>>) {
    if let Some(mut shader) = shaders.get_mut(&bevy_egui::render::EGUI_SHADER_HANDLE) {
        let mended = shader.source.as_str().replace(
            "linear_from_gamma_rgb(color_gamma.rgb),",
            "linear_from_gamma_rgb(color_gamma.rgb / max(color_gamma.a, 0.004)) * color_gamma.a,",
        );
        shader.source = bevy::shader::Source::Wgsl(mended.into());
    }
}

/// The egui integration reports the modifiers as changed in every frame, and egui answers any event with another
/// frame, so that the window would never sleep.
fn drop_stale_modifiers(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let known = context.get_mut().input(|input| input.modifiers);
        input.events.retain(|event| *event != egui::Event::ModifiersChanged(known));
    }
}

/// Bevy's clock is a frame behind, which after a sleep is many seconds: a click would seem held, and two far apart
/// would seem a double one.
fn tell_the_time(time: Res<Time<Real>>, mut inputs: Query<&mut EguiInput>) {
    inputs.iter_mut().for_each(|mut input| input.time = Some(time.startup().elapsed().as_secs_f64()));
}

/// egui learns of a new size a frame late, by when the window would be asleep.
fn redraw_after_resizing(
    (mut resized, mut rescaled): (MessageReader<WindowResized>, MessageReader<WindowScaleFactorChanged>),
    mut frames_left: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if resized.read().count() + rescaled.read().count() > 0 {
        *frames_left = RESIZING_FRAMES;
    }
    if let Some(left) = frames_left.checked_sub(1) {
        *frames_left = left;
        redraw.write(RequestRedraw);
    }
}

fn draw(
    mut contexts: EguiContexts,
    (shell, last_words): (NonSend<Hosted>, NonSend<LastWords>),
    mut closing: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let (context, mut shell, began) = (contexts.ctx_mut()?, shell.0.borrow_mut(), Instant::now());
    if closing.read().count() > 0 {
        shell.ask_to_quit();
    }
    if let Err(notice) = rescue::guard(&mut shell, context, |shell| shell.show(context)) {
        last_words.0.set(Some(notice));
        exit.write(AppExit::Success);
    } else if shell.has_quit() {
        exit.write(AppExit::Success);
    }
    debug!(target: "estafette::frames", "laid out in {} µs", began.elapsed().as_micros());
    Ok(())
}

#[cfg(feature = "sound")]
fn play_sounds(shell: NonSend<Hosted>, mut speaker: Local<super::sound::speaker::Speaker>) {
    let shell = shell.0.borrow();
    speaker.play(shell.cues.clone(), shell.settings.volumes);
}

fn dress_window(
    shell: NonSend<Hosted>,
    mut contexts: EguiContexts,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut pace: ResMut<WinitSettings>,
) -> Result {
    let shell = shell.0.borrow();
    let mode = if shell.settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    let title = shell.title();
    if window.title != title || window.mode != mode {
        window.title = title;
        window.mode = mode;
    }
    // egui asks for some frames after a delay, which the integration does not pass on.
    let context = contexts.ctx_mut()?;
    let expectant = shell.is_watchful()
        || context.egui_wants_keyboard_input()
        || context.input(|input| input.pointer.time_since_last_movement() < 2.0);
    let wait = if expectant { IDLE_WAKE } else { ASLEEP };
    pace.focused_mode = UpdateMode::reactive_low_power(wait);
    pace.unfocused_mode = UpdateMode::reactive_low_power(wait);
    Ok(())
}
