//! Tests of the built program. They share one binary, because each binary links the whole game.

mod cli;
