//! Plays cues on a thread of its own. It holds the audio device only while something sounds, so that an idle game
//! costs nothing, and with no device it is silent.

use std::io::Cursor;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use rodio::{Decoder, DeviceSinkBuilder, Player};

use super::Cue;
use crate::app::settings::Volumes;

/// The device is let go after this long with nothing asked for.
const LINGER: Duration = Duration::from_secs(8);
/// More would be a din.
const MOST_AT_ONCE: usize = 4;

type Request = (Vec<Cue>, Volumes);

pub struct Speaker {
    requests: Sender<Request>,
    volumes: Option<Volumes>,
}

impl Default for Speaker {
    fn default() -> Self {
        let (requests, received) = mpsc::channel();
        std::thread::spawn(move || serve(&received));
        Self { requests, volumes: None }
    }
}

impl Speaker {
    pub fn play(&mut self, mut cues: Vec<Cue>, volumes: Volumes) {
        cues.retain(|&cue| loudness(cue, volumes) > 0.0);
        if self.volumes.replace(volumes) != Some(volumes) || !cues.is_empty() {
            // The thread has ended if there is no device.
            self.requests.send((cues, volumes)).ok();
        }
    }
}

fn is_music(cue: Cue) -> bool {
    matches!(cue, Cue::Marlbrough | Cue::Grenadiers | Cue::GirlILeftBehind | Cue::Victory | Cue::Defeat)
}

/// Squared, since the ear hears ratios.
fn loudness(cue: Cue, volumes: Volumes) -> f32 {
    (f32::from(if is_music(cue) { volumes.music } else { volumes.effects }.min(100)) / 100.0).powi(2)
}

fn recording(cue: Cue) -> &'static [u8] {
    match cue {
        Cue::Order => include_bytes!("../../../assets/sounds/order.ogg"),
        Cue::Courier => include_bytes!("../../../assets/sounds/courier.ogg"),
        Cue::Marching => include_bytes!("../../../assets/sounds/marching.ogg"),
        Cue::Guns => include_bytes!("../../../assets/sounds/guns.ogg"),
        Cue::Volley => include_bytes!("../../../assets/sounds/volley.ogg"),
        Cue::Charge => include_bytes!("../../../assets/sounds/charge.ogg"),
        Cue::Melee => include_bytes!("../../../assets/sounds/melee.ogg"),
        Cue::Victory => include_bytes!("../../../assets/sounds/victory.ogg"),
        Cue::Defeat => include_bytes!("../../../assets/sounds/defeat.ogg"),
        Cue::Marlbrough => include_bytes!("../../../assets/sounds/marlbrough.ogg"),
        Cue::Grenadiers => include_bytes!("../../../assets/sounds/grenadiers.ogg"),
        Cue::GirlILeftBehind => include_bytes!("../../../assets/sounds/girl-i-left-behind.ogg"),
    }
}

fn serve(requests: &Receiver<Request>) {
    while let Some(first) = requests.iter().find(|request| !request.0.is_empty()) {
        let mut device = match DeviceSinkBuilder::from_default_device().and_then(|it| it.open_sink_or_fallback()) {
            Ok(device) => device,
            Err(cause) => return bevy::log::info!("There will be no sound: {cause}"),
        };
        device.log_on_drop(false);
        let (mut playing, mut request) = (Vec::<(Cue, Player)>::new(), Ok(first));
        loop {
            playing.retain(|(_, player)| !player.empty());
            match request {
                Ok((cues, volumes)) => {
                    cues.into_iter().for_each(|cue| start(cue, volumes, device.mixer(), &mut playing));
                    playing.iter().for_each(|(cue, player)| player.set_volume(loudness(*cue, volumes)));
                }
                Err(RecvTimeoutError::Timeout) if !playing.is_empty() => {}
                Err(_) => break,
            }
            request = requests.recv_timeout(LINGER);
        }
    }
}

/// A cue does not sound over itself, and one tune ends another.
fn start(cue: Cue, volumes: Volumes, mixer: &rodio::mixer::Mixer, playing: &mut Vec<(Cue, Player)>) {
    playing.retain(|&(other, _)| other == cue || !(is_music(cue) && is_music(other)));
    if playing.iter().all(|other| other.0 != cue)
        && (is_music(cue) || playing.len() < MOST_AT_ONCE)
        && let Ok(samples) = Decoder::new_vorbis(Cursor::new(recording(cue)))
    {
        let player = Player::connect_new(mixer);
        player.set_volume(loudness(cue, volumes));
        player.append(samples);
        playing.push((cue, player));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_recording_can_be_heard_and_the_loudest_together_do_not_clip() {
        use Cue::*;
        let peak = |cue| Decoder::new_vorbis(Cursor::new(recording(cue))).unwrap().map(f32::abs).fold(0.0, f32::max);
        let mut effects = [Order, Courier, Marching, Guns, Volley, Charge, Melee].map(peak);
        let music = [Victory, Defeat, Marlbrough, Grenadiers, GirlILeftBehind].map(peak);
        assert!(effects.iter().chain(&music).all(|&peak| peak > 0.04), "{effects:?} {music:?}");
        effects.sort_by(|one, other| other.total_cmp(one));
        assert!(effects[..MOST_AT_ONCE].iter().sum::<f32>() + music.into_iter().fold(0.0, f32::max) < 1.0);
    }
}
