/* Tokens, and the tree that the parser makes of them. */
#ifndef SCRIPT_TREE_H
#define SCRIPT_TREE_H

#include "script/script.h"

/* The order matters: those up to OP_AND choose one of their sides, the comparisons are together,
 * and arithmetic starts at OP_ADD. */
typedef enum {
	OP_NONE,
	OP_COMMA,
	OP_IF_NULL,
	OP_OR,
	OP_AND,
	OP_BIT_OR,
	OP_BIT_XOR,
	OP_BIT_AND,
	OP_SHIFT_LEFT,
	OP_SHIFT_RIGHT,
	OP_SHIFT_UNSIGNED,
	OP_EQUAL,
	OP_UNEQUAL,
	OP_SAME,
	OP_NOT_SAME,
	OP_LESS,
	OP_MORE,
	OP_AT_MOST,
	OP_AT_LEAST,
	OP_IN,
	OP_INSTANCEOF,
	OP_ADD,
	OP_SUBTRACT,
	OP_MULTIPLY,
	OP_DIVIDE,
	OP_REMAINDER,
	OP_POWER,
	OP_NOT,
	OP_BIT_NOT,
	OP_VOID,
	OP_TYPEOF,
	OPERATORS
} Operator;

/* A punctuator such as ( or ; is a kind of its own, with the character as its number. */
enum {
	TOKEN_END = 128,
	TOKEN_NAME,
	TOKEN_CONSTANT,
	TOKEN_TEMPLATE, /* text up to a ${; after the } comes another, or a constant to end it */
	TOKEN_REGEX,    /* a regular expression */
	TOKEN_OPERATOR,
	TOKEN_ASSIGN,
	TOKEN_INCREMENT, /* ++ or -- */
	TOKEN_ARROW,
	TOKEN_SPREAD,
	TOKEN_OPTIONAL, /* ?. */
	TOKEN_BREAK,
	TOKEN_CASE,
	TOKEN_CATCH,
	TOKEN_CONST,
	TOKEN_CONTINUE,
	TOKEN_DEFAULT,
	TOKEN_DO,
	TOKEN_ELSE,
	TOKEN_FINALLY,
	TOKEN_FOR,
	TOKEN_FUNCTION,
	TOKEN_IF,
	TOKEN_LACKING, /* syntax that is refused, such as class */
	TOKEN_LET,
	TOKEN_NEW,
	TOKEN_RETURN,
	TOKEN_SWITCH,
	TOKEN_THIS,
	TOKEN_THROW,
	TOKEN_TRY,
	TOKEN_VAR,
	TOKEN_WHILE
};

/* What a free name stands for in the innermost run that has set it or looked it up. */
typedef struct {
	ScriptValue value;
	const ScriptRun *run;
	bool is_variable; /* and not the host's answer, or a built-in */
} Binding;

/* Whether After Effects has a name. For the last, it depends on the kind of layer or property. */
typedef enum { KNOWN_NOWHERE, KNOWN_EVERYWHERE, KNOWN_IN_PLACES } Known;

/* A machine has one Symbol for each spelling, so names are compared as pointers. */
typedef struct Symbol {
	Binding binding;
	const char *text;
	size_t size;
	double index; /* the index of an array that it spells, or infinity */
	int host_id;
	Known known;
	const struct Keyword *keyword;
	const struct ScriptBuiltin **builtins; /* by their Owner, or NULL if it has none */
} Symbol;

typedef struct {
	int kind;
	Operator operation;
	int precedence; /* 0 unless it can stand between two operands */
	bool starts_line;
	uint32_t line;
	uint32_t partner; /* of an opening bracket: the index of the token that closes it */
	const char *spelling;
	Symbol *name; /* of any word */
	ScriptValue constant;
} Token;

typedef enum { SCOPE_SCRIPT, SCOPE_FUNCTION, SCOPE_ARROW, SCOPE_BLOCK } ScopeKind;

/* A scope with slots gets Locals when it runs. A script's own `var`s have no slot: like the names
 * that it only assigns, they are Bindings, which hide the host's name once they have a value. */
typedef struct Scope {
	struct Scope *parent;
	ScopeKind kind;
	uint32_t slots;
	uint32_t this_slot, arguments_slot, self_slot; /* each plus 1, or 0 if it is not used */
	bool has_closure;
	struct Syntax *functions, *last_function; /* SYNTAX_ASSIGNs to run on entry */
} Scope;

/* The letters are the node's children. A list is linked by `next`, and the body of a statement is
 * one. The statements start at SYNTAX_RESULT. */
typedef enum {
	SYNTAX_CONSTANT,
	SYNTAX_LOCAL,    /* name, at `slot` of the Locals that are `hops` out */
	SYNTAX_FREE,     /* name, of the top level, the host or a built-in */
	SYNTAX_THIS,     /* the variable a, if there is one and it is set; otherwise the layer b */
	SYNTAX_REGEX,    /* a regular expression, which is refused only if it is reached */
	SYNTAX_TEMPLATE, /* the list a, joined */
	SYNTAX_ARRAY,    /* [list a] */
	SYNTAX_OBJECT,   /* {list a} */
	SYNTAX_FIELD,    /* name: b, or [a]: b */
	SYNTAX_SPREAD,   /* ...a */
	SYNTAX_FUNCTION, /* (list a) { list b }, in scope */
	SYNTAX_MEMBER,   /* a.name */
	SYNTAX_INDEX,    /* a[b] */
	SYNTAX_CALL,     /* a(list b), in scope */
	SYNTAX_NEW,      /* new a(list b) */
	SYNTAX_UNARY,    /* operation a */
	SYNTAX_BINARY,   /* a operation b */
	SYNTAX_LOGIC,    /* the same, where b may not run */
	SYNTAX_CHOICE,   /* a ? b : c */
	SYNTAX_ASSIGN,   /* a = b, or a operation= b */
	SYNTAX_PREFIX,   /* ++a or --a */
	SYNTAX_POSTFIX,  /* a++ or a-- */

	SYNTAX_RESULT,  /* a; outside any function, so it may be the script's result */
	SYNTAX_EFFECTS, /* list a, run for their effects */
	SYNTAX_BLOCK,   /* { list a }, in scope */
	SYNTAX_IF,      /* if (a) b else c */
	SYNTAX_FOR,     /* for (; a; b) c, in scope if it declares any */
	SYNTAX_DO,      /* do c while (a) */
	SYNTAX_FOR_IN,  /* for (a in b) c, in scope */
	SYNTAX_FOR_OF,  /* for (a of b) c, in scope */
	SYNTAX_SWITCH,  /* switch (a) { list b }, in scope */
	SYNTAX_CASE,    /* case a: list b; the default has no a */
	SYNTAX_TRY,     /* try a, then the SYNTAX_CATCH b, finally c */
	SYNTAX_CATCH,   /* catch (a) b, in scope */
	SYNTAX_BREAK,
	SYNTAX_CONTINUE,
	SYNTAX_RETURN, /* return a */
	SYNTAX_THROW,  /* throw a */
	SYNTAX_KINDS
} SyntaxKind;

/* What a script does with a name, anywhere in it. */
enum { USE_ASSIGNED = 1, USE_VAR = 2, USE_CONST = 4, USE_SLOT_SHIFT = 3 };

typedef ScriptValue Evaluate(ScriptRun *run, const struct Syntax *node);

typedef struct Syntax {
	Evaluate *evaluate; /* of an expression */
	SyntaxKind kind;
	Operator operation;
	uint32_t line;
	bool is_declaration; /* of a variable: this is where it gets its first value */
	unsigned char uses;  /* of a variable */
	bool is_optional;    /* of a member, an index or a call: it follows a ?. */
	bool passes_skip;    /* of the same: a ?. may skip it, and its chain goes on after it */
	struct Syntax *a, *b, *c, *next;
	Scope *scope;
	union {
		ScriptValue constant;
		struct {
			Symbol *name;
			uint32_t hops, slot;
		};

		/* Expressions count nothing as they run. A statement or a function pays for the steps of
		 * its own as it starts, and a function or a script for the depth of all that is in it. */
		struct {
			uint32_t steps, levels;
		};
	};
} Syntax;

static inline bool is_variable(const Syntax *node)
{
	return node->kind == SYNTAX_LOCAL || node->kind == SYNTAX_FREE;
}

static inline bool is_part(const Syntax *node)
{
	return node->kind == SYNTAX_MEMBER || node->kind == SYNTAX_INDEX;
}

struct Script {
	Syntax *block;
};

void lex_add_keywords(ScriptRun *run);

/* The last token is TOKEN_END. They are good until the next call. All are on `line`, if it is not
 * 0. */
const Token *lex_script(ScriptRun *run, const char *text, uint32_t line);

/* `eval` is the call that the text was given to, whose variables it sees, or NULL. */
const Script *parse_script(ScriptRun *run, const char *text, const Syntax *eval);

#endif
