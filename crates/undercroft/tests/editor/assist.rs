//! Highlighting, completion and hover help. In the fixtures, `$` is the cursor.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use undercroft::editor::{TokenKind, get_completions, get_hover_info, highlight_syntax};

fn split_cursor(fixture: &str) -> (String, usize) {
    let (before, after) = fixture.split_once('$').unwrap();
    ([before, after].concat(), before.encode_utf16().count())
}

fn slice_utf16(text: &str, from: usize, to: usize) -> String {
    String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[from..to]).unwrap()
}

#[test]
fn tokens_are_classified_by_position() {
    let text = "# 🐉\r\nroom 🏠 w = 3..5 # end\nprefab 🏠\n#.#\nend\nrequire path>=4\njoin a, b label=\"# c\" # d";
    let tokens = highlight_syntax(text).into_iter().map(|token| (slice_utf16(text, token.from, token.to), token.role));
    let expected = [
        ("# 🐉", TokenKind::Comment),
        ("room", TokenKind::Verb),
        ("🏠", TokenKind::Kind),
        ("w", TokenKind::Name),
        ("3..5", TokenKind::Value),
        ("# end", TokenKind::Comment),
        ("prefab", TokenKind::Verb),
        ("🏠", TokenKind::Kind),
        ("#.#", TokenKind::Art),
        ("end", TokenKind::Verb),
        ("require", TokenKind::Verb),
        ("path", TokenKind::Name),
        ("4", TokenKind::Value),
        ("join", TokenKind::Verb),
        ("a, b", TokenKind::Kind),
        ("label", TokenKind::Name),
        ("\"# c\"", TokenKind::Value),
        ("# d", TokenKind::Comment),
    ];
    assert_eq!(tokens.collect::<Vec<_>>(), expected.map(|(text, role)| (text.to_owned(), role)));
}

#[test]
fn completion_lists_only_valid_items() {
    let cases = [
        ("# 🐉\nro$", "ro", "room end", "rect"),
        ("room $", "", "rect cave count= w=", "room radius="),
        ("room cou$", "cou", "count= w=", ""),
        ("prefab hut\n.\nend\nroom rect|h$u w=3", "hu", "hut round", "count="),
        ("room round count=3 $", "", "radius= gap=", "count= w= rect"),
        ("room co$unt=3", "count=", "count=", ""),
        ("room layout=$", "", "split attach", "rect"),
        ("room name=🐉\nstart\nplace trap avoid=start,$", "", "🐉 start", "exit"),
        ("place $", "", "monster", "count="),
        ("require rooms>3 $", "", "path dead_ends tries=", ""),
        ("flow\njo$", "jo", "room join cycle branch end", "maze flow"),
        ("flow\nend\n$", "", "maze room", "join"),
        ("flow\nroom na$\nend", "na", "name= round", "count= layout="),
        ("flow\njoin gate, hall\njoin gate, ha$\nend", "ha", "hall gate", "ha door="),
        ("flow\njoin a, b $\nend", "", "door= label=", "a"),
        ("room name=shed\nflow\nroom name=c,d\njoin a, b key=$\nend", "", "a b c d", "shed"),
        ("flow\ncycle gambit\nbranch name=cell\ncycle from=$\nend", "", "entry goal prize guard", "decoy cell"),
        ("flow\njoin a, b\ncycle danger\nend\nstart in=$", "", "a b danger", "entry prize"),
        ("flow\njoin a, b label=\"x # d$\" via=1\nend", "d\"", "", "door="),
        ("flow\njoin a, b label=\"x d$", "d", "", "door="),
        ("flow\njoin a, b label=\"#\" $", "", "door=", "label="),
        ("room # $", "", "", "room count="),
        ("prefab hut\n$\nend", "", "", "room"),
    ];
    for (fixture, replaced, expected, excluded) in cases {
        let (text, offset) = split_cursor(fixture);
        let completion = get_completions(&text, offset);
        let has_item = |word| completion.offers.iter().any(|offer| offer.text == word);
        assert_eq!(slice_utf16(&text, completion.from, completion.to), replaced, "{fixture}");
        assert!(expected.split_whitespace().all(has_item), "{fixture}: {completion:?}");
        assert!(!excluded.split_whitespace().any(has_item), "{fixture}: {completion:?}");
    }
}

#[test]
fn completion_reports_where_any_word_is_valid() {
    for (fixture, expected) in
        [("place lot$", true), ("place trap|lot$", true), ("place trap co$", false), ("room re$", false)]
    {
        let (text, offset) = split_cursor(fixture);
        assert_eq!(get_completions(&text, offset).accepts_any_word, expected, "{fixture}");
    }
}

#[test]
fn hover_describes_the_word() {
    let cases = [
        ("# 🐉\nRO$OM", "ROOM", "room", "`diamond`"),
        ("room rect|ro$und", "round", "room round", "`radius`"),
        ("map $w=30", "w", "w", "3 to 4096. Default: `64`"),
        ("room layout=sp$lit", "split", "layout", "`attach`"),
        ("fl$ow\nend", "flow", "flow", "`join`"),
        ("flow\njo$in a, b\nend", "join", "join", "`via`"),
        ("flow\njoin a, b label=\"# do$or x\"\nend", "door", "label", "quotes"),
        ("flow\ncycle lo$ck\nend", "lock", "cycle lock", ""),
        ("require pa$th>3", "path", "path", "`>=`"),
    ];
    for (fixture, word, title, detail) in cases {
        let (text, offset) = split_cursor(fixture);
        let topic = get_hover_info(&text, offset).expect(fixture);
        assert_eq!((slice_utf16(&text, topic.from, topic.to).as_str(), topic.title.as_str()), (word, title));
        assert!(topic.details.contains(detail) && !topic.help.is_empty(), "{topic:?}");
    }
    for (text, offset) in ["# ro$om", "room  $  w=3", "no$nsense"].map(split_cursor) {
        assert!(get_hover_info(&text, offset).is_none(), "{text}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// `slice_utf16` fails on a span that leaves the text or cuts a character in two.
    #[test]
    fn incomplete_text_gives_valid_spans(text in "(room|prefab|flow\n|join|label=\"|end|require|w|🐉|\\.\\.|[ =<|,#\r\n\u{a0}]){0,20}") {
        let mut previous_end = 0;
        for token in highlight_syntax(&text) {
            prop_assert!(token.from >= previous_end && !slice_utf16(&text, token.from, token.to).is_empty());
            previous_end = token.to;
        }
        for offset in 0..text.len() + 2 {
            let completion = get_completions(&text, offset);
            prop_assert!(!slice_utf16(&text, completion.from, completion.to).contains(['\n', ' ']));
            prop_assert!(get_hover_info(&text, offset).is_none_or(|topic| !slice_utf16(&text, topic.from, topic.to).is_empty()));
        }
    }
}
