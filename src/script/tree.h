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
	OP_DELETE
} Operator;

/* A mark such as ( or ; is a kind of its own, with the character as its number. */
enum {
	TOKEN_END = 128,
	TOKEN_NAME,
	TOKEN_CONSTANT,
	TOKEN_TEMPLATE, /* text up to a ${; after the } comes another, or a constant to end it */
	TOKEN_PATTERN,  /* a regular expression */
	TOKEN_OPERATOR,
	TOKEN_ASSIGN,
	TOKEN_STEP, /* ++ or -- */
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
	TOKEN_LACKING, /* a word such as class */
	TOKEN_LET,
	TOKEN_NEW,
	TOKEN_RETURN,
	TOKEN_SWITCH,
	TOKEN_THIS,
	TOKEN_THROW,
	TOKEN_TRY,
	TOKEN_VAR,
	TOKEN_WHILE,
	TOKEN_WITH
};

/* A machine has one Name for each spelling, so names are compared as pointers. */
typedef struct Name {
	const char *text;
	size_t size;
	int32_t index; /* the whole number that it spells, or -1 */
	int host_id;
	const struct Keyword *keyword;
	const struct Meaning *meanings; /* its built-ins */
	struct Global *global;          /* its variable in the innermost run that has one */
} Name;

typedef struct {
	int kind;
	Operator operation;
	int precedence; /* 0 unless it can stand between two operands */
	bool starts_line;
	uint32_t line;
	uint32_t partner; /* of an opening bracket: the index of the token that closes it */
	const char *spelling;
	Name *name; /* of any word */
	ScriptValue constant;
} Token;

typedef enum { SCOPE_SCRIPT, SCOPE_FUNCTION, SCOPE_ARROW, SCOPE_BLOCK, SCOPE_WITH } ScopeKind;

/* A scope with slots gets a Frame when it runs. A script's own `var`s have no slot: like the names
 * that it only assigns, they are Globals, which hide the host's name once they have a value. */
typedef struct Scope {
	struct Scope *parent;
	ScopeKind kind;
	uint32_t slots;
	uint32_t this_slot, arguments_slot, self_slot; /* each plus 1, or 0 if it is not used */
	bool has_closure;
	struct Node *functions, *last_function; /* NODE_ASSIGNs to run on entry */
} Scope;

/* The letters are the node's children. A list is linked by `next`. */
typedef enum {
	NODE_CONSTANT,
	NODE_LOCAL,    /* name, at `slot` of the frame that is `hops` out */
	NODE_FREE,     /* name, of a Global, the host or a built-in */
	NODE_IN_WITH,  /* name, which a `with` may supply; otherwise a */
	NODE_THIS,     /* the variable a, if there is one and it is set; otherwise the layer b */
	NODE_PATTERN,  /* a regular expression, which is refused only if it is reached */
	NODE_TEMPLATE, /* the list a, joined */
	NODE_ARRAY,    /* [list a] */
	NODE_OBJECT,   /* {list a} */
	NODE_FIELD,    /* name: b, or [a]: b */
	NODE_SPREAD,   /* ...a */
	NODE_FUNCTION, /* (list a) { list b }, in scope */
	NODE_MEMBER,   /* a.name */
	NODE_INDEX,    /* a[b] */
	NODE_CALL,     /* a(list b), in scope */
	NODE_NEW,      /* new a(list b) */
	NODE_UNARY,    /* operation a */
	NODE_BINARY,   /* a operation b */
	NODE_LOGIC,    /* the same, where b may not run */
	NODE_CHOICE,   /* a ? b : c */
	NODE_ASSIGN,   /* a = b, or a operation= b */
	NODE_PREFIX,   /* ++a or --a */
	NODE_POSTFIX,  /* a++ or a-- */

	NODE_RESULT,   /* a; outside any function, so it may be the script's result */
	NODE_EFFECTS,  /* list a, run for their effects */
	NODE_BLOCK,    /* { list a }, in scope */
	NODE_IF,       /* if (a) b else c */
	NODE_FOR,      /* for (; a; b) c, in scope if it declares any */
	NODE_DO,       /* do c while (a) */
	NODE_FOR_IN,   /* for (a in b) c, in scope */
	NODE_FOR_OF,   /* for (a of b) c, in scope */
	NODE_SWITCH,   /* switch (a) { list b }, in scope */
	NODE_CASE,     /* case a: list b; the default has no a */
	NODE_TRY,      /* try a, then the NODE_CATCH b, finally c */
	NODE_CATCH,    /* catch (a) b, in scope */
	NODE_WITH,     /* with (a) b, in scope */
	NODE_LABEL,    /* name: a; a loop also has its label as its own name */
	NODE_BREAK,    /* break name */
	NODE_CONTINUE, /* continue name */
	NODE_RETURN,   /* return a */
	NODE_THROW     /* throw a */
} NodeKind;

/* What a script does with a name, anywhere in it. */
enum { USE_ASSIGNED = 1, USE_VAR = 2, USE_CONST = 4, USE_SLOT_SHIFT = 3 };

typedef struct Node {
	NodeKind kind;
	Operator operation;
	uint32_t line;
	bool is_optional;    /* it is at or after a ?. */
	bool is_declaration; /* of a variable: this is where it gets its first value */
	unsigned char uses;  /* of a variable */
	struct Node *a, *b, *c, *next;
	Scope *scope;
	union {
		ScriptValue constant;
		struct {
			Name *name;
			uint32_t hops, slot;
		};
	};
} Node;

struct Script {
	Node *block;
};

void lex_add_keywords(ScriptRun *run);

/* The last token is TOKEN_END. They are good until the next call. All are on `line`, if it is not
 * 0. */
const Token *lex(ScriptRun *run, const char *text, uint32_t line);

/* `eval` is the call that the text was given to, whose variables it sees, or NULL. */
const Script *parse(ScriptRun *run, const char *text, const Node *eval);

#endif
