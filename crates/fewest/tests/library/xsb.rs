//! Sokoban levels as players' files have them.

use fewest::Metric::Moves;
use fewest::slide::Motion;
use fewest::text::{Entry, Format, Options, write};

use crate::{puzzle, read, shortest};

const LEVEL: &str = "  ####\n###  #\n#+$  #\n#  *##\n#####";
const CARS: &str = "..B.C./..B.C./AAB.../....../.DDD../......";

fn names(text: &str) -> Vec<String> {
    let name = |entry: Entry| entry.name().unwrap_or("none").to_owned();
    read(text).into_iter().map(|entry| entry.map_or_else(|error| error.to_string(), name)).collect()
}

#[test]
fn every_way_to_draw_a_level_gives_the_same() {
    for text in [
        &LEVEL.replace(' ', "-"),
        &LEVEL.replace(' ', "_"),
        &LEVEL.replace('\n', "|"),
        &LEVEL.replace('\n', "   \r\n"),
        &format!("\t{}", LEVEL.replace('\n', "\n\t")),
        &LEVEL.replace('+', "P").replace('$', "b").replace('*', "B"),
        "2-4#|3#2-#|#+$2-#|#2-*2#|5#",
        "2-4#|3#2-#|\n#+$2-#|#2-*2(#)|5#",
        "    # # # #\n# # # - - #\n# + $ - - #\n# - - * # #\n# # # # #",
        "- - + + + +  \n+ + + - - +  \n+ % @ - - +  \n+ - - $ + +  \n+ + + + + -  \n\n",
        "rows = ['  ####', '###  #', '#+$  #', '#  *##', '#####']",
        &format!("{{\"start\": {:?}}}", Vec::from_iter(LEVEL.lines())),
        &format!("rules = 'sokoban'\nstart = '''\n{LEVEL}\n'''"),
        &format!(
            "You are going to solve a 'sokoban' puzzle.\n\n* - The player\n@ - A box\n\nHere it is:\n{LEVEL}"
        ),
    ] {
        assert_eq!(puzzle(text), puzzle(LEVEL), "{text}");
    }
    for format in [Format::Xsb, Format::Line, Format::Json, Format::Toml] {
        let written = write(&puzzle(LEVEL), Some("A$. #1"), format, None).unwrap();
        let name = if format == Format::Line { "none" } else { "A$. #1" };
        assert_eq!(puzzle(written.text()), puzzle(LEVEL));
        assert_eq!(names(&written.text().repeat(2)), [name; 2], "{format}");
    }
}

#[test]
fn a_title_is_found_before_or_after_its_level() {
    for collection in [
        "; My levels\n; are small...\n\n; 1\n\nL\n\n; 2\n\nL\n\n; the end",
        "; 1\nL\n; 2\nL",
        "; 1\n; by Me\n\nL\n\nSolution\nR\n\n2\nL",
        "L\n\n; 1\n\nL\n\n; 2\n",
        "Title: Set\n\nL\n\nTitle: 1\n\nL\n\nTitle: 2\n",
        "Title: 1\n\nL\n\nTitle: 2\n\nL",
        "L\n\nTitle: 1\nAuthor: Me\nL\n\nTitle: 2\nComment: It is\nOK\nComment-End:",
        "L\n; 1\n\nL\n; 2\n",
        "L\nTitle: 1\nAuthor: Me\nSolution: drrU\n\nL\nTitle: 2\nComment:\nAs in\n####\n#@*#\n####\nComment-End:\n",
        "L\n\nTitle: 1\n\nL\n\nTitle: 2\n",
        "Email: me@example.org\nSee www.example.org/sokoban... for more of these\n\n1\n\nL\n\nTitle: 2\nL",
        "## 1\n```\nL\n```\n## 2\n```\nL\n```",
    ] {
        assert_eq!(names(&collection.replace('L', LEVEL)), ["1", "2"], "{collection}");
    }
}

#[test]
fn a_short_word_before_a_level_is_its_name() {
    let labels = ["100", "001", "1-1", "A1", "ALPHA"];
    assert_eq!(names(&labels.map(|label| format!("{label}\n{LEVEL}\n\n")).concat()), labels);
    assert_eq!(read(format!("ooBo\nAABo\noooo\noooo\n\n{LEVEL}")).len(), 2);
}

#[test]
fn a_broken_level_is_an_error_at_its_place_and_the_rest_are_read() {
    for (broken, message) in [
        (LEVEL.replace('+', "."), "line 7, column 3: this Sokoban level has no player"),
        (LEVEL.replace("#+$  #", "#+$  "), "line 9, column 3: the wall has a gap"),
        (LEVEL.replace("###  #", "# #  #"), "line 7, column 2: the wall has a gap"),
        (LEVEL.replace('*', "$"), "line 7, column 3: this Sokoban level has 2 boxes but 1 goal"),
        (LEVEL.replace("#  *", "#@ *"), "line 10, column 2: this is a second player"),
        (LEVEL.replace("$ ", "$x"), "line 9, column 4: `x` is no sign"),
        (LEVEL.replace("$  ", "$\t"), "line 9, column 4: a tab"),
        ("5#|#@$x#|5#".into(), "line 7, column 7: `x` is no sign"),
        ("####\n#  #\n####".into(), "has no player"),
        ("#####\n#p b#\n#####".into(), "has 1 box but 0 goals"),
        ("65#|#@$.#|5#".into(), "line 7, column 3: this level is past the limit of 64"),
        ("99999999999(9999#)|#@$.#|5#".into(), "past the limit of 64"),
        (format!("20#|#@17-#|{}20#", "#18*#|".repeat(15)), "past the limit of 255 boxes"),
    ] {
        let found = names(&format!("{LEVEL}\n\n{broken}\n\n{LEVEL}\n\n{CARS}"));
        assert!(found.len() == 4 && found[1].contains(message), "{broken}: {found:?}");
        assert_eq!([0, 2, 3].map(|at| &found[at]), ["none"; 3]);
    }
}

#[test]
fn other_puzzles_are_not_taken_for_levels_unless_that_is_asked_for() {
    let gnome = "#####\n#*@a#\n# $.#\n#   #\n#####";
    assert_eq!(shortest(&puzzle(gnome), Moves), Some(1));
    assert_eq!(read(format!("{gnome}\n\n{LEVEL}")).len(), 2);
    let mut options = Options::default();
    options.rules = Some(Motion::Sokoban);
    assert!([gnome, CARS].iter().all(|text| Entry::parse(text, options.clone()).is_err()));
    assert!(Entry::parse(&format!("x=..A..\n{LEVEL}\n..B.."), options.clone()).is_ok());
    options.target = Some("A".into());
    assert!(Entry::parse(LEVEL, options).is_err());
    assert_eq!(read(format!("{CARS} # my own level\n\n{LEVEL}")).len(), 2);
}
