mod rules;
mod screens;
