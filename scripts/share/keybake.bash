# shellcheck shell=bash
# Completion for keybake in bash.

_keybake() {
	local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
	if [[ $previous == = ]]; then
		previous=${COMP_WORDS[COMP_CWORD - 2]}
	elif [[ $word == = ]]; then
		word=
	fi
	# This option's value is optional, so only an equals sign brings it on.
	[[ $previous == --ignore-expressions && ${COMP_WORDS[*]:COMP_CWORD-1:2} != *=* ]] && previous=
	case $previous in
	--ignore-expressions) choices='refused' ;;
	--decimal-mark) choices='point comma' ;;
	--ease) choices='linear easy slow-start slow-end hold' ;;
	--range) choices='keys' ;;
	--path) choices='curved straight' ;;
	--loop) choices='wrap close cycle' ;;
	-e | --encode) choices='delta absolute curve' ;;
	-t | --type) choices='float int8 int16 int32 uint8 uint16 auto' ;;
	-f | --format) choices='c json csv ae svg' ;;
	*)
		[[ $word == -* ]] && choices='--list --select --comp --join --columns --decimal-mark --source-fps
			--layers --bones --keep --per-layer --events --hold --heading
			--ignore-expressions --fps --range --markers --ease --path --unwrap --from-origin --scale
			--flip-x --flip-y --rotate --offset --map --loop --seam --set --encode --type --decimals
			--frac-bits --tolerance --limit --max-speed --output --format --name --size-define
			--bare --progmem --images --report --check --strict --force --emit-runtime --help --version'
		;;
	esac
	# No choice holds a space, and macOS's bash has no mapfile. With none, bash offers files.
	# shellcheck disable=SC2207
	COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _keybake keybake
