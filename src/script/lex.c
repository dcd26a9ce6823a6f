/* Cuts a script into tokens, all at once, so that the parser can look past a pair of brackets. */
#include "script/value.h"

#include "base/str.h"
#include "base/unicode.h"

#include <string.h>

/* A word or a punctuator. */
typedef struct Keyword {
	const char *spelling;
	int kind;
	Operator operation;
	int precedence;
	bool assigns; /* an = may follow it */
	ScriptValue constant;
} Keyword;

static const Keyword keywords[] = {
    {"break", .kind = TOKEN_BREAK},
    {"case", .kind = TOKEN_CASE},
    {"catch", .kind = TOKEN_CATCH},
    {"class", .kind = TOKEN_LACKING},
    {"const", .kind = TOKEN_CONST},
    {"continue", .kind = TOKEN_CONTINUE},
    {"default", .kind = TOKEN_DEFAULT},
    {"delete", .kind = TOKEN_LACKING},
    {"do", .kind = TOKEN_DO},
    {"else", .kind = TOKEN_ELSE},
    {"export", .kind = TOKEN_LACKING},
    {"false", TOKEN_CONSTANT, .constant = {SCRIPT_BOOLEAN, .number = 0}},
    {"finally", .kind = TOKEN_FINALLY},
    {"for", .kind = TOKEN_FOR},
    {"function", .kind = TOKEN_FUNCTION},
    {"if", .kind = TOKEN_IF},
    {"import", .kind = TOKEN_LACKING},
    {"in", TOKEN_OPERATOR, OP_IN, .precedence = 8},
    {"instanceof", TOKEN_OPERATOR, OP_INSTANCEOF, .precedence = 8},
    {"let", .kind = TOKEN_LET},
    {"new", .kind = TOKEN_NEW},
    {"null", TOKEN_CONSTANT, .constant = {.kind = SCRIPT_NULL}},
    {"return", .kind = TOKEN_RETURN},
    {"switch", .kind = TOKEN_SWITCH},
    {"this", .kind = TOKEN_THIS},
    {"throw", .kind = TOKEN_THROW},
    {"true", TOKEN_CONSTANT, .constant = {SCRIPT_BOOLEAN, .number = 1}},
    {"try", .kind = TOKEN_TRY},
    {"typeof", TOKEN_OPERATOR, .operation = OP_TYPEOF},
    {"undefined", .kind = TOKEN_CONSTANT},
    {"var", .kind = TOKEN_VAR},
    {"void", TOKEN_OPERATOR, .operation = OP_VOID},
    {"while", .kind = TOKEN_WHILE},
    {"with", .kind = TOKEN_LACKING},
};

/* A punctuator comes before any shorter one that it starts with. */
static const Keyword punctuators[] = {
    {"(", .kind = '('},
    {")", .kind = ')'},
    {";", .kind = ';'},
    {",", ',', .operation = OP_COMMA},
    {"...", .kind = TOKEN_SPREAD},
    {".", .kind = '.'},
    {"===", TOKEN_OPERATOR, OP_SAME, .precedence = 7},
    {"==", TOKEN_OPERATOR, OP_EQUAL, .precedence = 7},
    {"=>", .kind = TOKEN_ARROW},
    {"=", .kind = TOKEN_ASSIGN},
    {"[", .kind = '['},
    {"]", .kind = ']'},
    {"{", .kind = '{'},
    {"}", .kind = '}'},
    {"++", TOKEN_INCREMENT, .operation = OP_ADD},
    {"--", TOKEN_INCREMENT, .operation = OP_SUBTRACT},
    {"+", TOKEN_OPERATOR, OP_ADD, 10, .assigns = true},
    {"-", TOKEN_OPERATOR, OP_SUBTRACT, 10, .assigns = true},
    {"**", TOKEN_OPERATOR, OP_POWER, 12, .assigns = true},
    {"*", TOKEN_OPERATOR, OP_MULTIPLY, 11, .assigns = true},
    {"/", TOKEN_OPERATOR, OP_DIVIDE, 11, .assigns = true},
    {"%", TOKEN_OPERATOR, OP_REMAINDER, 11, .assigns = true},
    {"<<", TOKEN_OPERATOR, OP_SHIFT_LEFT, 9, .assigns = true},
    {">>>", TOKEN_OPERATOR, OP_SHIFT_UNSIGNED, 9, .assigns = true},
    {">>", TOKEN_OPERATOR, OP_SHIFT_RIGHT, 9, .assigns = true},
    {"<=", TOKEN_OPERATOR, OP_AT_MOST, .precedence = 8},
    {">=", TOKEN_OPERATOR, OP_AT_LEAST, .precedence = 8},
    {"<", TOKEN_OPERATOR, OP_LESS, .precedence = 8},
    {">", TOKEN_OPERATOR, OP_MORE, .precedence = 8},
    {"!==", TOKEN_OPERATOR, OP_NOT_SAME, .precedence = 7},
    {"!=", TOKEN_OPERATOR, OP_UNEQUAL, .precedence = 7},
    {"&&", TOKEN_OPERATOR, OP_AND, .precedence = 3},
    {"||", TOKEN_OPERATOR, OP_OR, .precedence = 2},
    {"??", TOKEN_OPERATOR, OP_IF_NULL, .precedence = 1},
    {"&", TOKEN_OPERATOR, OP_BIT_AND, 6, .assigns = true},
    {"^", TOKEN_OPERATOR, OP_BIT_XOR, 5, .assigns = true},
    {"|", TOKEN_OPERATOR, OP_BIT_OR, 4, .assigns = true},
    {"!", TOKEN_OPERATOR, .operation = OP_NOT},
    {"~", TOKEN_OPERATOR, .operation = OP_BIT_NOT},
    {"?.", .kind = TOKEN_OPTIONAL},
    {"?", .kind = '?'},
    {":", .kind = ':'},
};

enum { FIRST_TOKENS = 256, LAST_CHARACTER = 0x10FFFF };

typedef struct {
	ScriptRun *run;
	Buffer *spelling;
	const char *at;
	bool counts_lines, starts_line;
	uint32_t count;

	/* The index, plus 1, of the innermost open bracket. Until it closes, its `partner` holds the
	 * same for the bracket around it. */
	uint32_t open;
} Lexer;

void lex_add_keywords(ScriptRun *run)
{
	for (size_t i = 0; i < COUNT_OF(keywords); i++)
		symbol_of(run, keywords[i].spelling)->keyword = &keywords[i];
}

/* The bytes of the line end at `c`, or 0. */
static size_t line_end_size(const char *c)
{
	if (*c == '\r')
		return c[1] == '\n' ? 2 : 1;
	if (*c == 0xE2 && c[1] == 0x80 && (c[2] == 0xA8 || c[2] == 0xA9))
		return 3;
	return *c == '\n';
}

static bool take_line_end(Lexer *lexer)
{
	size_t size = line_end_size(lexer->at);
	lexer->at += size;
	if (size && lexer->counts_lines)
		lexer->run->line++;
	return size;
}

static void skip_block_comment(Lexer *lexer)
{
	const char *end = lexer->at + 2;
	while (end[0] != '*' || end[1] != '/')
		if (!*end++)
			script_refuse(lexer->run, "a comment has no */ to end it");
	while (lexer->at < end + 2) {
		if (take_line_end(lexer))
			lexer->starts_line = true;
		else
			lexer->at++;
	}
}

static void skip_blanks(Lexer *lexer)
{
	while (*lexer->at) {
		const char *after = lexer->at;
		if (take_line_end(lexer)) {
			lexer->starts_line = true;
		} else if (after[0] == '/' && after[1] == '/') {
			while (*lexer->at && !line_end_size(lexer->at))
				lexer->at++;
		} else if (after[0] == '/' && after[1] == '*') {
			skip_block_comment(lexer);
		} else if (is_script_space(utf8_read(&after))) {
			lexer->at = after;
		} else {
			return;
		}
	}
}

/* The token is good until the next is added. */
static Token *add_token(Lexer *lexer, int kind, const char *spelling)
{
	ScriptMachine *machine = lexer->run->machine;
	if (lexer->count == machine->token_capacity) {
		size_t more = lexer->count ? lexer->count : FIRST_TOKENS;
		code_charge(lexer->run, more * sizeof(Token));
		machine->token_capacity += more;
		machine->tokens =
		    pool_resize(machine->pool, machine->tokens, machine->token_capacity, sizeof(Token));
	}
	Token *token = &machine->tokens[lexer->count++];
	*token = (Token){.kind = kind,
	                 .spelling = spelling,
	                 .line = lexer->run->line,
	                 .starts_line = lexer->starts_line};
	lexer->starts_line = false;
	return token;
}

static Token *add_keyword(Lexer *lexer, const Keyword *keyword)
{
	Token *token = add_token(lexer, keyword->kind, keyword->spelling);
	token->operation = keyword->operation;
	token->precedence = keyword->precedence;
	token->constant = keyword->constant;
	return token;
}

static void open_bracket(Lexer *lexer, Token *token)
{
	token->partner = lexer->open;
	lexer->open = lexer->count;
}

/* Makes the last token the partner of the innermost open bracket, whose kind it returns. The parser
 * finds brackets that do not match. */
static int close_bracket(Lexer *lexer)
{
	if (!lexer->open)
		return TOKEN_END;
	Token *opening = &lexer->run->machine->tokens[lexer->open - 1];
	lexer->open = opening->partner;
	opening->partner = lexer->count - 1;
	return opening->kind;
}

static void spell(Lexer *lexer, uint32_t character)
{
	char *start = buffer_reserve(lexer->spelling, UTF8_MAX_BYTES);
	lexer->spelling->size += (size_t)(utf8_write(start, character) - start);
}

/* Any letter of any language will do, but not the curly quotes and long dashes of a web page. */
static bool is_in_name(uint32_t character)
{
	if (character < 0x80)
		return isalnum((int)character) || character == '_' || character == '$';
	bool is_punctuation = (character >= 0x2010 && character <= 0x2027) || character == 0x2212;
	return !is_punctuation && !is_script_space(character);
}

static bool take_word(Lexer *lexer)
{
	lexer->spelling->size = 0;
	for (const char *after = lexer->at;; lexer->at = after) {
		uint32_t character = utf8_read(&after);
		if (!is_in_name(character))
			break;
		spell(lexer, character);
	}
	if (lexer->spelling->size == 0)
		return false;
	Symbol *name = symbol_of(lexer->run, buffer_text(lexer->spelling));
	Token *token = name->keyword ? add_keyword(lexer, name->keyword)
	                             : add_token(lexer, TOKEN_NAME, name->text);
	token->name = name;
	return true;
}

static void take_number(Lexer *lexer)
{
	const char *c = lexer->at, *end = NULL;
	double number = 0;
	int letter = *c == '0' ? tolower(c[1]) : 0;
	if (letter == 'x' || letter == 'o' || letter == 'b') {
		int small_base = letter == 'o' ? 8 : 2;
		end = scan_digits(c + 2, letter == 'x' ? 16 : small_base, &number);
		if (end == c + 2)
			end = NULL;
	} else if (isdigit(letter) && !isdigit(*scan_digits(c, 8, &number))) {
		end = scan_digits(c, 8, &number); /* JavaScript reads 010 as 8. */
	} else {
		end = scan_decimal(c, &number);
	}
	if (!end || isalnum(*end) || *end == '_')
		script_refuse(lexer->run, "a number is not written properly");
	lexer->at = end;
	add_token(lexer, TOKEN_CONSTANT, "number")->constant = script_number(number);
}

static uint32_t take_hex(Lexer *lexer, size_t digits)
{
	uint32_t code = 0;
	for (size_t i = 0; i < digits; i++, lexer->at++) {
		if (!isxdigit(*lexer->at) || code > LAST_CHARACTER)
			script_refuse(lexer->run, "a \\x or \\u in a text is not written properly");
		int digit = isdigit(*lexer->at) ? *lexer->at - '0' : tolower(*lexer->at) - 'a' + 10;
		code = code * 16 + (uint32_t)digit;
	}
	return code;
}

static uint32_t take_unicode(Lexer *lexer)
{
	if (*lexer->at == '{') {
		lexer->at++;
		uint32_t code = take_hex(lexer, strcspn(lexer->at, "}"));
		lexer->at += *lexer->at == '}';
		return code;
	}
	uint32_t code = take_hex(lexer, 4);
	if (code >> 10 != 0xD800 >> 10 || strncmp(lexer->at, "\\u", 2) != 0)
		return code;
	lexer->at += 2;
	return 0x10000 + ((code & 0x3FF) << 10) + (take_hex(lexer, 4) & 0x3FF);
}

/* Reads what follows a backslash. */
static void take_escape(Lexer *lexer)
{
	static const char letters[] = "bfnrtv", meanings[] = "\b\f\n\r\t\v";
	if (!*lexer->at || take_line_end(lexer))
		return;
	const char *letter = strchr(letters, *lexer->at);
	uint32_t character = utf8_read(&lexer->at);
	if (letter)
		character = (uint32_t)meanings[letter - letters];
	else if (character == 'x')
		character = take_hex(lexer, 2);
	else if (character == 'u')
		character = take_unicode(lexer);
	else if (character >= '0' && character <= '7')
		script_lack(lexer->run, "octal codes in text");
	if (character == 0 || character > LAST_CHARACTER || character >> 11 == 0xD800 >> 11)
		script_refuse(lexer->run, "a \\x or \\u in a text is not a character");
	spell(lexer, character);
}

/* Reads up to the closing quote, or to a template's next ${. */
static void take_text(Lexer *lexer, char quote)
{
	Token *token = add_token(lexer, TOKEN_CONSTANT, "text");
	lexer->spelling->size = 0;
	while (*lexer->at != quote) {
		if (quote == '`' && lexer->at[0] == '$' && lexer->at[1] == '{') {
			lexer->at++;
			token->kind = TOKEN_TEMPLATE;
			open_bracket(lexer, token);
			break;
		}
		if (quote == '`' && take_line_end(lexer)) {
			spell(lexer, '\n');
		} else if (!*lexer->at || *lexer->at == '\r' || *lexer->at == '\n') {
			script_refuse(lexer->run, "a text has no %c to end it", quote);
		} else if (*lexer->at == '\\') {
			lexer->at++;
			take_escape(lexer);
		} else {
			spell(lexer, utf8_read(&lexer->at));
		}
	}
	lexer->at++;
	size_t size = lexer->spelling->size;
	void *memory = code_alloc(lexer->run, sizeof(ScriptText) + size + 1);
	token->constant = text_value(text_init(memory, buffer_text(lexer->spelling), size));
}

/* After an operand a / divides, and anywhere else it starts a regular expression. */
static bool follows_operand(const Lexer *lexer)
{
	if (lexer->count == 0)
		return false;
	const Token *last = &lexer->run->machine->tokens[lexer->count - 1];
	bool is_member = lexer->count > 1 && (last[-1].kind == '.' || last[-1].kind == TOKEN_OPTIONAL);
	return is_member || last->kind == TOKEN_NAME || last->kind == TOKEN_CONSTANT ||
	       last->kind == TOKEN_THIS || last->kind == TOKEN_INCREMENT || last->kind == ')' ||
	       last->kind == ']' || last->kind == '}';
}

static void take_regex(Lexer *lexer)
{
	const char *c = lexer->at + 1;
	for (bool in_class = false; *c != '/' || in_class; c++) {
		if (*c == '\\')
			c++;
		else if (*c == '[' || *c == ']')
			in_class = *c == '[';
		if (!*c || line_end_size(c))
			script_refuse(lexer->run, "this / is out of place");
	}
	for (lexer->at = c + 1; isalpha(*lexer->at);)
		lexer->at++;
	add_token(lexer, TOKEN_REGEX, "regular expression");
}

static const Keyword *find_punctuator(const Lexer *lexer)
{
	const char *c = lexer->at;
	for (const Keyword *sign = punctuators; sign < punctuators + COUNT_OF(punctuators); sign++) {
		if (*c != sign->spelling[0] || strncmp(c, sign->spelling, strlen(sign->spelling)) != 0)
			continue;
		/* In a?.5:1 the dot belongs to the number. */
		if (sign->kind != TOKEN_OPTIONAL || !isdigit(c[2]))
			return sign;
	}
	uint32_t character = utf8_read(&c);
	script_refuse(lexer->run, "the character %.*s (U+%04X) is out of place", (int)(c - lexer->at),
	              lexer->at, (unsigned)character);
}

static void take_punctuator(Lexer *lexer)
{
	const Keyword *sign = find_punctuator(lexer);
	Token *token = add_keyword(lexer, sign);
	lexer->at += strlen(sign->spelling);
	if (sign->assigns && *lexer->at == '=') {
		lexer->at++;
		token->kind = TOKEN_ASSIGN;
		token->precedence = 0;
	}
	if (sign->kind == '(' || sign->kind == '[' || sign->kind == '{') {
		open_bracket(lexer, token);
	} else if (sign->kind == ')' || sign->kind == ']' || sign->kind == '}') {
		if (close_bracket(lexer) == TOKEN_TEMPLATE)
			take_text(lexer, '`');
	}
}

const Token *lex_script(ScriptRun *run, const char *text, uint32_t line)
{
	Lexer lexer = {
	    .run = run, .spelling = &run->machine->spelling, .at = text, .counts_lines = line == 0};
	uint32_t last_line = run->line = line ? line : 1;
	for (skip_blanks(&lexer); *lexer.at; skip_blanks(&lexer)) {
		char first = *lexer.at;
		if (isdigit(first) || (first == '.' && isdigit(lexer.at[1]))) {
			take_number(&lexer);
		} else if (first == '"' || first == '\'' || first == '`') {
			lexer.at++;
			take_text(&lexer, first);
		} else if (first == '/' && !follows_operand(&lexer)) {
			take_regex(&lexer);
		} else if (!take_word(&lexer)) {
			take_punctuator(&lexer);
		}
		last_line = run->line;
	}
	add_token(&lexer, TOKEN_END, "end")->line = last_line;
	while (lexer.open)
		close_bracket(&lexer);
	return run->machine->tokens;
}
