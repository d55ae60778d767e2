/* Calls Gumbo, and survives it. Its time grows with the square of the nesting depth and of a
 * tag's attributes, and it aborts on a few inputs, so it gets memory that can be dropped at any moment, and
 * is left by a jump if it must be. */
#include "html/parser.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

enum { TOO_DEEP = 1, TOO_MANY, TOO_MANY_ATTRIBUTES, NO_MEMORY, STOPPED, ABORTED };
/* How many nodes Gumbo may make between two looks at its depth. */
enum { LOOK_EVERY = 64 };

typedef struct block {
    struct block *previous, *next;
    size_t size, padding;
} block;

struct fl_html_memory {
    block blocks; /* the head of a ring */
    fl_map nodes; /* the live blocks that have the size of a node, as some strings do too */
    const GumboNode *newest;
    const GumboAttribute *newest_attribute;
    size_t nodes_made;
    size_t attributes; /* the live blocks of that size since the newest node */
    const fl_loop *loop;
    int line; /* the furthest that Gumbo is known to have reached */
    sigjmp_buf escape;
};

/* A string has no zero bytes where a node has its type. */
static bool is_node(const struct fl_html_memory *memory, const GumboNode *node) {
    unsigned type;
    if (!fl_map_get(&memory->nodes, (uintptr_t)node))
        return false;
    memcpy(&type, &node->type, sizeof type);
    return type <= GUMBO_NODE_TEMPLATE;
}

static bool is_element(const GumboNode *node) {
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

/* What Gumbo makes up or copies has no line, or an old one. */
static void note_line(struct fl_html_memory *memory, GumboSourcePosition position) {
    memory->line = MAX(memory->line, (int)position.line);
}

/* These bounds only save time, and leave room for what Gumbo moves or drops later. The exact ones are the
 * DOM's. A repeated <body> adds its attributes to the first. */
static void check_ancestors(struct fl_html_memory *memory) {
    size_t depth = 0;
    for (const GumboNode *node = memory->newest; is_node(memory, node); node = node->parent) {
        if (++depth > (size_t)2 * FL_MAX_DEPTH)
            siglongjmp(memory->escape, TOO_DEEP);
        if (is_element(node) && node->v.element.attributes.length > FL_MAX_ATTRIBUTES)
            siglongjmp(memory->escape, TOO_MANY_ATTRIBUTES);
    }
}

/* A node has been put into the tree by the time that the next is made. */
static void note_node(struct fl_html_memory *memory, const GumboNode *node) {
    if (is_node(memory, memory->newest)) {
        memory->attributes = 0;
        if (is_element(memory->newest))
            note_line(memory, memory->newest->v.element.start_pos);
        if (++memory->nodes_made % LOOK_EVERY < 2)
            check_ancestors(memory);
    }
    if (memory->nodes.count > (size_t)2 * FL_MAX_NODES)
        siglongjmp(memory->escape, TOO_MANY);
    if (!fl_map_put(&memory->nodes, (uintptr_t)node, 1))
        siglongjmp(memory->escape, NO_MEMORY);
    memory->newest = node;
}

/* A name and a value may have the size of an attribute too. */
static void note_attribute(struct fl_html_memory *memory, const GumboAttribute *attribute) {
    const GumboAttribute *previous = memory->newest_attribute;
    if (previous && !*(const char *)previous) /* it is no string */
        note_line(memory, previous->name_start);
    if (++memory->attributes > (size_t)4 * FL_MAX_ATTRIBUTES)
        siglongjmp(memory->escape, TOO_MANY_ATTRIBUTES);
    memory->newest_attribute = attribute;
}

static void *allocate(void *data, size_t size) {
    struct fl_html_memory *memory = data;
    if (fl_loop_is_stopped(memory->loop))
        siglongjmp(memory->escape, STOPPED);
    bool is_watched = size == sizeof(GumboNode) || size == sizeof(GumboAttribute);
    block *made = is_watched ? calloc(1, sizeof *made + size) : malloc(sizeof *made + size);
    if (!made)
        siglongjmp(memory->escape, NO_MEMORY);
    *made = (block){&memory->blocks, memory->blocks.next, size, 0};
    memory->blocks.next = made->next->previous = made;
    if (size == sizeof(GumboNode))
        note_node(memory, (GumboNode *)(made + 1));
    else if (is_watched)
        note_attribute(memory, (GumboAttribute *)(made + 1));
    return made + 1;
}

static void deallocate(void *data, void *pointer) {
    if (!pointer)
        return;
    struct fl_html_memory *memory = data;
    block *freed = (block *)pointer - 1;
    if (freed->size == sizeof(GumboNode))
        fl_map_remove(&memory->nodes, (uintptr_t)pointer);
    else if (freed->size == sizeof(GumboAttribute) && memory->attributes)
        memory->attributes--;
    if (pointer == memory->newest_attribute)
        memory->newest_attribute = NULL;
    freed->previous->next = freed->next;
    freed->next->previous = freed->previous;
    free(freed);
}

/* A signal's handler belongs to the process, so one thread parses at a time. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local struct fl_html_memory *parsing;

static void on_abort(int number) {
    (void)number;
    if (parsing)
        siglongjmp(parsing->escape, ABORTED); /* NOLINT(bugprone-signal-handler): abort() allows it */
}

/* Gives 0, or the cause of the escape. */
static int run_gumbo(const GumboOptions *options, const char *text, fl_html_tree *tree) {
    struct sigaction ours = {.sa_handler = on_abort}, before;
    pthread_mutex_lock(&lock);
    sigaction(SIGABRT, &ours, &before);
    parsing = tree->memory;
    int failure = sigsetjmp(parsing->escape, true);
    if (!failure)
        tree->output = gumbo_parse_with_options(options, text, strlen(text));
    parsing = NULL;
    sigaction(SIGABRT, &before, NULL);
    pthread_mutex_unlock(&lock);
    return failure;
}

static void explain(fl_document *document, fl_origin origin, int failure) {
    if (failure == TOO_DEEP) {
        fl_document_refuse(document, origin, FL_TOO_DEEP);
    } else if (failure == TOO_MANY) {
        fl_document_refuse(document, origin, FL_TOO_MANY_NODES);
    } else if (failure == TOO_MANY_ATTRIBUTES) {
        fl_document_refuse(document, origin, FL_TOO_MANY_ATTRIBUTES);
    } else if (failure == NO_MEMORY) {
        fl_document_out_of_memory(document);
    } else if (failure == ABORTED) {
        fl_document_warn(
            document, origin,
            "the HTML parser cannot read this markup; look for misnested <table>, <svg> or <select> tags");
        fl_loop_stop(document->loop, FL_ERROR_SYNTAX);
    }
}

bool fl_html_parse(fl_document *document, const char *file, const char *text, const fl_node *context,
                   fl_html_tree *tree) {
    *tree = (fl_html_tree){.memory = calloc(1, sizeof *tree->memory)};
    if (!tree->memory)
        return fl_document_out_of_memory(document);
    tree->memory->blocks.previous = tree->memory->blocks.next = &tree->memory->blocks;
    tree->memory->loop = document->loop;
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = deallocate;
    options.userdata = tree->memory;
    options.tab_stop = 1;
    options.max_errors = 0; /* each holds a copy of the stack of open elements */
    if (context)
        options.fragment_context =
            context->type == FL_ELEMENT_NODE ? gumbo_tag_enum(context->text) : GUMBO_TAG_BODY;
    fl_loop_charge(document->loop, FL_COST_HTML_BYTE, strlen(text));
    int failure = run_gumbo(&options, text, tree);
    if (failure)
        explain(document, (fl_origin){file, failure == ABORTED ? 0 : tree->memory->line}, failure);
    return !failure;
}

void fl_html_release(fl_html_tree *tree) {
    struct fl_html_memory *memory = tree->memory;
    if (!memory)
        return;
    for (block *each = memory->blocks.next, *next; each != &memory->blocks; each = next) {
        next = each->next;
        free(each);
    }
    fl_map_release(&memory->nodes);
    free(memory);
    *tree = (fl_html_tree){0};
}
