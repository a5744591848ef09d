# Turns the public headers into calls for arguments.c. Each function is called with good arguments,
# and then once for each handle, pointer, stride or picture's side, with that one zeroed.
{ sub(/\/\/.*/, ""); if ($0 !~ /^#/) text = text " " $0 }

function name_of(declaration) { return substr(declaration, match(declaration, /[a-z0-9_]+$/)) }

function type_of(declaration) {
    sub(/[a-z0-9_]+$/, "", declaration)
    gsub(/^ +| +$/, "", declaration)
    return declaration
}

# "const limn_frame *frame" is good.limn_frame_pointer, and "const char *path" is good.path.
function good(declaration, type) {
    type = type_of(declaration)
    if (type == "const limn_path *const *") return "good.paths"
    if (type == "const char *") return "good." name_of(declaration)
    sub(/^const /, "", type)
    sub(/ \*$/, "_pointer", type)
    return type ~ /^limn_(shape|number|color|bounds|probe_value)$|_pointer$|^ptrdiff_t$/ ? "good." type : "(" type ")" (type ~ /^(int|size_t)$/ ? "SIDE" : 1)
}

function call(at, bad, label, i, list) {
    for (i = 1; i <= count; i++) list = list (i > 1 ? ", " : "") (i == at ? bad : good(parameters[i]))
    printf "%s(\"%s\", \"%s\", %s, %s(%s));\n", (type_of(head) == "void" ? "CALL_VOID" : "CALL"),
        name_of(head), label, (parameters[count] ~ /limn_error/ ? "true" : "false"), name_of(head), list
}

END {
    for (n = split(text, declarations, "LIMN_API "); n > 1; n--) {
        split(declarations[n], parts, /[()]/)
        head = parts[1]
        count = parts[2] == "void" ? 0 : split(parts[2], parameters, ",")
        if (head !~ /_(destroy|free)$/ && count) call(0, "", "")
        for (p = 1; p <= count; p++) {
            type = type_of(parameters[p])
            name = name_of(parameters[p])
            if (type ~ /limn_error/) continue
            if (type ~ /\*$|^limn_(shape|number|probe_value)$|^ptrdiff_t$/ || (type == "int" && name ~ /^(width|height)$/))
                call(p, "(" type "){0}", name)
            if (type ~ /limn_(frame|importing|stroking|tracing|typesetting|baking|exact_options|probing|shader|engine_options|layer|target|atlas_options|texture_options) \*/)
                call(p, "&(" substr(type, 1, length(type) - 2) "){0}", "struct_size")
        }
    }
}
