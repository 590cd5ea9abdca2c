//! Sorts the roots of three numbers.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let root = |word: &str| word.parse::<f64>().unwrap().sqrt() as u32;
    let mut roots: Vec<_> = input.split_whitespace().map(root).collect();
    roots.sort();
    println!("{} {} {}", roots[0], roots[1], roots[2]);
}
