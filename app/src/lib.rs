//! A workbench for classic online games.
