#!/bin/sh
# Makes the thumbnail $2 of the picture or the zipped document $1. flr-server carries this script,
# and runs it in a sandbox, where $1 ends in the file's extension in lower case.
set -eu
picture=$1
side=160

# 1. Get a picture that ImageMagick 6 can read.
case $1 in
*.dds)
  picture=unpacked.tga
  python3 -c 'import sys, PIL.Image as I; I.open(sys.argv[1], formats=["DDS"]).save(sys.argv[2])' \
    "$1" $picture || picture=$1
  ;;
*.svg)
  picture=drawn.png
  rsvg-convert --width $side --height $side --keep-aspect-ratio --output $picture "$1"
  ;;
*.3mf | *.docx | *.fcstd | *.kra | *.od? | *.ora | *.pptx | *.xlsx | *.zip)
  names='((thumbnails|metadata|docprops)/thumbnail|preview)\.(png|jpe?g)'
  member=$(unzip -Z1 "$1" | grep --ignore-case --line-regexp --max-count=1 -E "$names")
  picture=member.${member##*.}
  unzip -p "$1" "$member" >"$picture"
  ;;
esac

# 2. Scale its first frame down. Naming the format keeps the content from choosing another decoder.
format=${picture##*.}
case $format in
tif) format=tiff ;;
esac
exec convert-im6 -limit width 16384 -limit height 16384 -limit thread 1 \
  -define jpeg:size=$((side * 2))x$((side * 2)) "$format:${picture}[0]" \
  -auto-orient -thumbnail "${side}x$side>" -colorspace sRGB -quality 75 "webp:$2"
