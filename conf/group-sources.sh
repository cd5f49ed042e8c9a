#!/usr/bin/env bash
# Usage: group-sources.sh BYTES FILE...
#
# Deals each folder's C++ files into groups of about BYTES of source, which the Makefile compiles as
# one file each. Prints a word for each group, as in lib/base/bytes+error+text.
set -euo pipefail
group_bytes=$1
shift
# A group's name is a file's name, which has at most 255 bytes.
max_members=18
max_edited=8

# A file that is being worked on is compiled alone, so that the next edit compiles nothing else.
# After a change to many files that would only be slower.
declare -A is_edited
mapfile -t edited < <(git diff --name-only --relative HEAD -- '*.cpp' 2>/dev/null)
if ((${#edited[@]} <= max_edited)); then
	for file in "${edited[@]}"; do
		is_edited[$file]=1
	done
fi

# A main.cpp is alone too, so that tests can link the rest of its program.
declare -A names_in bytes_in
while read -r bytes file; do
	stem=${file%.cpp}
	if [[ $stem == */main ]]; then
		echo "$stem"
	else
		folder=${stem%/*}
		names_in[$folder]+=" ${stem##*/}"
		bytes_in[$folder]=$((${bytes_in[$folder]:-0} + bytes))
	fi
done < <(stat --format='%s %n' "$@")

print_group() {
	local folder=$1 together='' name
	shift
	for name in "$@"; do
		if [[ -v is_edited[$folder/$name.cpp] ]]; then
			echo "$folder/$name"
		else
			together+=+$name
		fi
	done
	if [[ -n $together ]]; then
		echo "$folder/${together#+}"
	fi
}

# Each group gets an equal share of the files, so that an edit seldom moves one to another group.
for folder in "${!names_in[@]}"; do
	read -ra names <<<"${names_in[$folder]}"
	count=${#names[@]}
	for_size=$(((${bytes_in[$folder]} + group_bytes - 1) / group_bytes))
	for_names=$(((count + max_members - 1) / max_members))
	groups=$((for_size > for_names ? for_size : for_names))
	for ((group = 0; group < groups; group++)); do
		first=$((group * count / groups))
		end=$(((group + 1) * count / groups))
		print_group "$folder" "${names[@]:first:end-first}"
	done
done
