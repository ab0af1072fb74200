# Sets `name` to the long spelling of one of nvcc's options, `takes` to its kind of value, and `becomes` to its new words.
look_up() {
  case $1 in
@OPTIONS@
    *) return 1 ;;
  esac
}

# Sets `new` to the words for NAME=VALUE, if that value has its own.
look_up_value() {
  case $1 in
@VALUES@
    *) return 1 ;;
  esac
}

emit() {
  case $1 in
@LIBRARIES@
    --ask-mpi=*)
      # A folder such as mpich/ may hold a plain compiler.
      case ${1##*[=/]} in *mpi[Cci]*) ;; *) return ;; esac
      ported=$ported$nl$("${1#*=}" -show | shell_words | grep -E '^-([DILl]|Wl,|pthread)') || fail "${1#*=} -show gave no flags"
      ;;
    '~'*) ported=$(printf '%s\n' "$ported" | grep -vxF -e "${1#?}") ;;
    *) ported=$ported$nl$1 ;;
  esac
}

# Splits as a shell would, and runs nothing.
shell_words() {
  xargs printf '%s\n'
}

# Splits at the commas that nvcc does: those that are neither escaped nor in quotes. Brackets and -Wl, keep theirs too.
split_at_commas() {
  printf '%s\n' "$1" | awk -v unescapes="$2" '{
    for (at = 1; at <= length; at++) {
      sign = substr($0, at, 1)
      if (sign == "\\" && (unescapes || substr($0, at + 1, 1) == ",")) sign = substr($0, ++at, 1)
      else if (sign == "\"") quoted = !quoted
      else if (sign == "(" || sign == ")") depth += sign == "(" ? 1 : -1
      else if (sign == " " && !quoted) is_passed_on = 0
      else if (sign == "," && item ~ /(^| )-W[lap]$/) is_passed_on = 1
      else if (sign == "," && !quoted && !depth && !is_passed_on) { print item; item = sign = "" }
      item = item sign
    }
    print item
  }'
}

# Sets `items` to those of the value of the option that was looked up.
split() {
  case $takes:$1 in
    list:*,* | known:*,*) items=$(split_at_commas "$1" '') ;;
    words:*[,\ \"\'\\]*) items=$(split_at_commas "$1" yes | shell_words) ;;
    joined:*[\ \"\'\\]*) items=$(split_at_commas "$1" yes | shell_words | paste -sd,) ;;
    settings:*[,\ \"\']*) items=$(split_at_commas "$1" yes | shell_words | awk '{ printf "%s%s", /^-/ ? "\n" : "=", $0 }') ;;
    *) items=$1 ;;
  esac
}

emit_words() {
  for each in $(IFS=' ' && printf '%s\n' $1); do
    case $each in *'{}') emit "${each%'{}'}$2" ;; *) emit "$each" ;; esac
  done
}

# Takes the value of the option that was looked up, and says whether it is one.
translate_value() {
  split "$1"
  if [ "$takes" = known ]; then
    for item in ${items:-none}; do look_up_value "$name=$item" || return; done
  fi
  case $becomes in
    '!') fail "the HIP compiler has no step like nvcc's $name" ;;
    '<architecture>') case $1 in gfx*) emit "--offload-arch=$1" ;; esac ;;
    '<file>')
      for file in $items; do
        items=$(shell_words <"$file") || fail "cannot read the options in $file"
        translate $items
      done
      ;;
    *)
      for item in $items; do
        look_up_value "$name=$item" || new=$becomes
        emit_words "$new" "$item"
      done
      ;;
  esac
  return 0
}

# Takes an option that has its value in the same word, and says whether it is one.
translate_joined() {
  if look_up "${1%%=*}" && [ "$takes" != no ]; then
    translate_value "${1#*=}"
  else
    case $1 in -[DILOUl]?* | -t[0-9]*) ;; *) return 1 ;; esac
    look_up "${1%"${1#-?}"}" && translate_value "${1#-?}"
  fi
}

# Adds to `ported` what clang takes for some words of nvcc's command line.
translate() {
  while [ $# -gt 0 ]; do
    word=$1
    shift
    case $word in -*) ;; *) ported=$ported$nl$word && continue ;; esac
    if ! look_up "$word"; then
      translate_joined "$word" && continue
    elif [ "$takes" = no ]; then
      [ "$becomes" != '!' ] || fail "the HIP compiler has no step like nvcc's $word"
      emit_words "$becomes" ''
      continue
    elif [ $# -gt 0 ] && translate_value "$1"; then
      shift
      continue
    elif [ "$takes" != known ]; then
      fail "$word needs a value"
    fi
    # nvcc hands a flag that it doesn't know to the host's compiler.
    if look_up_value "--compiler-options=$word"; then emit_words "$new" "$word"; else emit "$word"; fi
  done
}
