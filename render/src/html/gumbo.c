/* Calls Gumbo, and survives it. Its time grows with the square of the nesting depth, and it aborts on a few
 * inputs, so it gets memory that can be dropped at any moment, and is left by a jump if it must be. */
#include "html/parser.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>

enum { TOO_DEEP = 1, TOO_MANY, NO_MEMORY, ABORTED };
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
    size_t nodes_made;
    int line;
    sigjmp_buf escape;
};

/* A node has been put into the tree by the time that the next is made. */
static void check_depth(struct fl_html_memory *memory) {
    size_t depth = 0;
    for (const GumboNode *node = memory->newest; fl_map_get(&memory->nodes, (uintptr_t)node);
         node = node->parent) {
        if (++depth <= (size_t)2 * FL_MAX_DEPTH)
            continue;
        memory->line = node->type == GUMBO_NODE_ELEMENT ? (int)node->v.element.start_pos.line : 0;
        siglongjmp(memory->escape, TOO_DEEP);
    }
}

static void note_node(struct fl_html_memory *memory, const GumboNode *node) {
    if (++memory->nodes_made % LOOK_EVERY < 2)
        check_depth(memory);
    if (memory->nodes.count > (size_t)2 * FL_MAX_NODES)
        siglongjmp(memory->escape, TOO_MANY);
    if (!fl_map_put(&memory->nodes, (uintptr_t)node, 1))
        siglongjmp(memory->escape, NO_MEMORY);
    memory->newest = node;
}

static void *allocate(void *data, size_t size) {
    struct fl_html_memory *memory = data;
    block *made = size == sizeof(GumboNode) ? calloc(1, sizeof *made + size) : malloc(sizeof *made + size);
    if (!made)
        siglongjmp(memory->escape, NO_MEMORY);
    *made = (block){&memory->blocks, memory->blocks.next, size, 0};
    memory->blocks.next = made->next->previous = made;
    if (size == sizeof(GumboNode))
        note_node(memory, (GumboNode *)(made + 1));
    return made + 1;
}

static void deallocate(void *data, void *pointer) {
    if (!pointer)
        return;
    block *freed = (block *)pointer - 1;
    if (freed->size == sizeof(GumboNode))
        fl_map_remove(&((struct fl_html_memory *)data)->nodes, (uintptr_t)pointer);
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
    } else if (failure == NO_MEMORY) {
        fl_document_out_of_memory(document);
    } else {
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
        explain(document, (fl_origin){file, tree->memory->line}, failure);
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
