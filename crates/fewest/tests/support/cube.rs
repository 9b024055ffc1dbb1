//! A cube of any size as a string of facelets, in the order URFDLB.

const FACES: &str = "URFDLB";

type Vector = [i32; 3];

/// A point just outside each facelet: to the right, up and to the front.
fn points(size: i32) -> Vec<Vector> {
    let mut points = Vec::new();
    for face in FACES.chars() {
        for (row, column) in (0..size * size).map(|at| (at / size, at % size)) {
            let (down, right) = (2 * row + 1 - size, 2 * column + 1 - size);
            points.push(match face {
                'U' => [right, size, down],
                'R' => [size, -down, -right],
                'F' => [right, -down, size],
                'D' => [right, -size, -down],
                'L' => [-size, -down, right],
                _ => [-right, -down, -size],
            });
        }
    }
    points
}

pub fn solved(size: usize) -> String {
    FACES.chars().map(|face| face.to_string().repeat(size * size)).collect()
}

pub fn is_solved(cube: &str) -> bool {
    cube.as_bytes().chunks(cube.len() / 6).all(|face| face.iter().all(|&sign| sign == face[0]))
}

/// The face of a move such as `R`, `3Rw`, `2R`, `r`, `M` or `x`, and its first and last layers.
fn layers(name: &str, size: i32) -> (char, i32, i32) {
    let number =
        name.chars().next().and_then(|first| first.to_digit(10)).map(|number| number as i32);
    let letter = name.chars().find(char::is_ascii_alphabetic).unwrap();
    let named = |names: &str, faces: &str| names.find(letter).and_then(|at| faces.chars().nth(at));
    match (named("MES", "LDF"), named("xyz", "RUF")) {
        (Some(face), _) => (face, (size + 1) / 2, (size + 1) / 2),
        (_, Some(face)) => (face, 1, size),
        _ if name.ends_with('w') || letter.is_lowercase() => {
            (letter.to_ascii_uppercase(), 1, number.unwrap_or(2))
        }
        _ => (letter, number.unwrap_or(1), number.unwrap_or(1)),
    }
}

pub fn after(cube: &str, moves: &str) -> String {
    let size = (cube.len() as i32 / 6).isqrt();
    let (points, mut cube) = (points(size), Vec::from_iter(cube.chars()));
    for played in moves.split_whitespace() {
        let name = played.trim_end_matches(['2', '\'']);
        let (face, first, last) = layers(name, size);
        let (axis, sign) =
            [(1, 1), (0, 1), (2, 1), (1, -1), (0, -1), (2, -1)][FACES.find(face).unwrap()];
        let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
        let source = |&point: &Vector| {
            let (layer, mut from) = (((size - sign * point[axis]) / 2 + 1).min(size), point);
            if (first..=last).contains(&layer) {
                (from[a], from[b]) = (-sign * point[b], sign * point[a]);
            }
            points.iter().position(|&other| other == from).unwrap()
        };
        let sources = Vec::from_iter(points.iter().map(source));
        let end = played[name.len()..].replace("2'", "2");
        for _ in 0..=["", "2", "'"].iter().position(|&known| known == end).unwrap() {
            cube = sources.iter().map(|&source| cube[source]).collect();
        }
    }
    String::from_iter(cube)
}
