#!/bin/sh
# Makes a pack of levels with a rising curve, a sheet to print, and the solutions.
#
#     sh examples/pack.sh FOLDER [EARLIER_PACK]
set -eu
folder=$1
mkdir -p "$folder"

fewest generate --length 4..15 --count 12 --curve even ${2:+--avoid "$2"} --json -o "$folder/pack.jsonl"
fewest render "$folder/pack.jsonl" --title "Twelve traffic jams" -o "$folder/sheet.svg"
fewest solve "$folder/pack.jsonl" -o "$folder/solutions.txt"
fewest analyze "$folder/pack.jsonl" --summary
