//! The Bevy app: one window, one camera, and the shell drawn into it.

use std::time::Duration;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowCloseRequested, WindowMode, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiContext, EguiContexts, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
};

use super::shell::{Request, Shell};
use super::storage::Storage;
use super::{chords, terrain, theme};

/// How often an idle window wakes, for a tooltip that is due or a blinking cursor.
const IDLE_WAKE: Duration = Duration::from_millis(500);
const ASLEEP: Duration = Duration::from_secs(30);

/// Opens the window on the main menu, or on what is asked for.
pub fn run(first: Option<Request>) -> Result<(), String> {
    check_display()?;
    check_graphics()?;
    let shell = Shell::new(Storage::for_this_user(), first);
    let mut app = without_panicking(build)?;
    app.insert_non_send(shell);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => {
            Err("The graphics driver failed, and the window had to close. Continue from the last autosave.".into())
        }
    }
}

fn build() -> App {
    let mut window = Window {
        title: "Estafette".into(),
        name: Some("estafette".into()),
        resolution: (1600, 900).into(),
        resize_constraints: WindowResizeConstraints { min_width: 1024.0, min_height: 640.0, ..default() },
        ..default()
    };
    window.set_maximized(true);
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, ..default() });
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default(), chords::plugin, terrain::plugin))
        .insert_resource(WinitSettings::desktop_app())
        .insert_resource(ClearColor(terrain::tint(theme::PAPER)))
        .add_systems(
            PreUpdate,
            (drop_stale_modifiers, tell_the_time)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        // Else a new font texture reaches the renderer a frame late, and that frame has no text or panels at all.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems))
        .add_systems(Startup, (spawn_camera, mend_blending))
        .add_systems(EguiPrimaryContextPass, (draw, terrain::follow, dress_window).chain());
    app
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Camera2d, Msaa::Off));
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

fn draw(
    mut contexts: EguiContexts,
    mut shell: NonSendMut<Shell>,
    mut closing: MessageReader<WindowCloseRequested>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if closing.read().count() > 0 {
        shell.ask_to_quit();
    }
    shell.show(context);
    Ok(())
}

fn dress_window(
    shell: NonSend<Shell>,
    mut contexts: EguiContexts,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut pace: ResMut<WinitSettings>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let mode = if shell.settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    let title = shell.title();
    if window.title != title || window.mode != mode {
        (window.title, window.mode) = (title, mode);
    }
    // egui asks for some frames after a delay, which the integration does not pass on.
    let context = contexts.ctx_mut()?;
    let expectant = shell.is_watchful()
        || context.egui_wants_keyboard_input()
        || context.input(|input| input.pointer.time_since_last_movement() < 2.0);
    let wait = if expectant { IDLE_WAKE } else { ASLEEP };
    (pace.focused_mode, pace.unfocused_mode) =
        (UpdateMode::reactive_low_power(wait), UpdateMode::reactive_low_power(wait));
    if shell.has_quit() {
        exit.write(AppExit::Success);
    }
    Ok(())
}

fn check_display() -> Result<(), String> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set)
    {
        return Err("There is no display to open a window on: neither DISPLAY nor WAYLAND_DISPLAY is set. \
                    Start the game from a desktop, or play with no window by \"estafette run\"."
            .into());
    }
    Ok(())
}

fn check_graphics() -> Result<(), String> {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    let backends = descriptor.backends;
    if bevy::tasks::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(backends)).is_empty() {
        return Err("No graphics driver was found. Estafette needs Vulkan, Metal or DirectX 12. \
                    On Debian and Ubuntu, install mesa-vulkan-drivers and libvulkan1; elsewhere, update the driver."
            .into());
    }
    Ok(())
}

pub fn panic_message(panic: &dyn std::any::Any) -> Option<&str> {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied())
}

/// Bevy panics when it cannot reach the display or a system library is missing. This turns that into a message.
fn without_panicking(start: fn() -> App) -> Result<App, String> {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let started = std::panic::catch_unwind(start);
    std::panic::set_hook(usual);
    started.map_err(|panic| {
        let text = panic_message(&*panic).unwrap_or_default();
        let cause = match text.rsplit_once("error: ") {
            _ if text.contains("XOpenDisplayFailed") || text.contains("NoCompositor") => "the display does not answer",
            Some((_, cause)) => cause,
            None => text,
        };
        format!(
            "The window cannot be opened: {cause}. Check that DISPLAY or WAYLAND_DISPLAY names a running desktop. \
             On Debian and Ubuntu the game also needs libxkbcommon-x11-0, libxcursor1, libxi6 and libxrandr2."
        )
    })
}
