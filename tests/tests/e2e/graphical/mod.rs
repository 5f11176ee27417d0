//! Tests with a window or a browser. Drawing in software takes the whole processor, so they run one
//! at a time.

mod conquest;
mod controllers;
mod crossplay;
mod drawing;
mod evening;
mod full;
mod gamepad;
mod internet;
mod invitations;
mod keyboards;
mod loss;
mod maze;
mod networks;
mod phone;
mod profile;
mod screen_reader;
mod screens;
mod scripts;
mod sound;
mod static_page;
mod tabs;
mod zoom;
