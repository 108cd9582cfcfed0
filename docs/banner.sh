#!/bin/sh
# Makes docs/banner.svg, the README's picture, from the examples. Needs `gaemi` on the path.
set -eu
cd "$(dirname "$0")/../examples"
parts=$(mktemp -d)
trap 'rm -r "$parts"' EXIT

{
  gaemi volume route rock.npz --from 0,:,: --to last,:,: --moves 26 --view -75,22 --picture "$parts/volume.png"
  gaemi level route crypt.txt --spent a --picture "$parts/level.svg"
  gaemi surface route knot.ply --from vertex:3 --to 0,-3,0.5 --view -90,70 --picture "$parts/surface.png"
} >/dev/null

panel() { # left, width, type, file, caption
  echo "<image x='$1' y='10' width='$2' height='330' href='data:image/$3;base64,$(base64 <"$parts/$4" | tr -d '\n')'/>"
  echo "<text x='$(($1 + $2 / 2))' y='365'>$5</text>"
}
{
  echo "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1260 390' font-family='sans-serif' font-size='20' text-anchor='middle' fill='#1b1f27'>"
  echo "<rect width='1260' height='390' rx='12' fill='#fbfaf7'/>"
  panel 0 430 png volume.png "through volumes"
  panel 410 420 svg+xml level.svg "through levels"
  panel 830 420 png surface.png "over surfaces"
  echo "</svg>"
} >../docs/banner.svg
