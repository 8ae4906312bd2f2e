//! All tests of the binary and the library. They are one program, so that they are linked once.

mod common;

mod advice;
mod announcements;
mod architecture;
mod arena;
mod board;
mod bots;
mod by_hand;
mod contest;
mod counting;
mod crossing;
mod estimates;
mod front_ends;
mod gui_commands;
mod library;
mod memory;
mod playing;
mod protocol;
mod referee;
mod release_1;
mod remembering;
mod reports;
mod safe_play;
mod salvo;
mod shapes;
mod strength;
mod totals;
mod volley_values;
mod volleys_in_tools;
