//! The CLI's errors, their messages and their exit statuses.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Why a command stopped early.
pub enum CliError {
    /// A bad recipe, link or file.
    Input(String),
    /// An invalid combination of arguments.
    Usage(String),
    /// SIGINT, with instructions for resuming.
    Interrupted(String),
    /// The reader closed standard output, as `head` does.
    BrokenPipe,
}

impl CliError {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// Shows the line of `recipe` that `error` is about, with carets under the offending text.
    pub fn from_recipe_error(name: &str, recipe: &str, error: &undercroft::Error) -> Self {
        let line_number = error.line as usize;
        let recipe = recipe.replace("\r\n", "\n");
        let line = recipe.split(['\r', '\n']).nth(line_number.saturating_sub(1)).unwrap_or("");
        let to_byte_offset = |char_index| line.char_indices().nth(char_index).map_or(line.len(), |(index, _)| index);
        let start_column = (error.column as usize).saturating_sub(1);
        let span = to_byte_offset(start_column)..to_byte_offset(start_column + error.text.chars().count());

        let snippet =
            Snippet::source(line).path(name).line_start(line_number).annotation(AnnotationKind::Primary.span(span));
        let title = format!("line {line_number}: {}", error.message);
        let report = Level::ERROR.no_name().primary_title(title).element(snippet);
        Self::Input(Renderer::plain().render(&[report]))
    }

    pub fn print_error(self) -> ExitCode {
        let (message, status) = match self {
            Self::Input(message) => (message, 1),
            Self::Usage(message) => (message, 2),
            Self::Interrupted(resume_hint) => (format!("stopped early; {resume_hint}"), 130),
            Self::BrokenPipe => return ExitCode::SUCCESS,
        };
        print_to_stderr(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

/// A failure to write to standard output.
impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::BrokenPipe,
            _ => Self::input(format_args!("cannot write the output: {error}")),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn print_to_stderr(message: impl Display) {
    // An untrusted link must not send escape sequences to the terminal.
    let message =
        message.to_string().replace(|character: char| character.is_control() && character != '\n', "\u{fffd}");
    let _ = writeln!(io::stderr(), "{message}");
}
