// Entities and their components, as one copyable value.
#pragma once

#include <algorithm>
#include <cassert>
#include <compare>
#include <cstdint>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/prefetch.hpp"

namespace shrapnel::inline engine {

// The generation keeps an id from being mistaken for a later entity at the same index. The default id names
// no entity.
struct EntityId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr auto operator<=>(const EntityId&) const = default;
};

// All components of one type, packed for iteration, with a table from entity index to place.
template <typename Component>
class Pool {
public:
    struct Entry {
        EntityId id;
        Component component;
    };

    const Component* find(EntityId id) const {
        if (id.index >= places_.size() || places_[id.index] == absent) return nullptr;
        const Entry& entry = entries_[places_[id.index]];
        return entry.id == id ? &entry.component : nullptr;
    }

    Component* find(EntityId id) { return const_cast<Component*>(std::as_const(*this).find(id)); }

    void reserve(std::size_t entities) {
        entries_.reserve(entities);
        places_.reserve(entities);
    }

    void prefetch(EntityId id) const {
        if (id.index < places_.size() && places_[id.index] != absent)
            prefetch_object(entries_[places_[id.index]]);
    }

    void prefetch_all() const {
        engine::prefetch(entries_);
        engine::prefetch(places_);
    }

    void put(EntityId id, const Component& component) {
        if (Component* existing = find(id)) {
            *existing = component;
            return;
        }
        if (id.index >= places_.size()) places_.resize(id.index + 1, absent);
        places_[id.index] = static_cast<std::uint32_t>(entries_.size());
        entries_.push_back({id, component});
    }

    void erase(EntityId id) {
        if (!find(id)) return;
        const std::uint32_t place = places_[id.index];
        entries_[place] = entries_.back();
        places_[entries_[place].id.index] = place;
        places_[id.index] = absent;
        entries_.pop_back();
    }

    std::size_t size() const { return entries_.size(); }
    Entry& operator[](std::size_t place) { return entries_[place]; }
    const Entry& operator[](std::size_t place) const { return entries_[place]; }

    // Whether each entry is of a different entity, for which `alive(id)` holds.
    bool is_consistent(const auto& alive) const {
        return std::ranges::all_of(entries_, [&](const Entry& entry) {
            return alive(entry.id) && find(entry.id) == &entry.component;
        });
    }

    // The entries keep their order, since the order of iteration is part of the state. `indexes` is how many
    // the registry has handed out.
    void serialize(auto& stream, std::size_t indexes, const auto& field) {
        stream.list(entries_, indexes, [&](Entry& entry) {
            field(entry.id);
            field(entry.component);
        });
        if constexpr (std::decay_t<decltype(stream)>::fills) rebuild_places(indexes);
    }

private:
    // An entry whose index is out of range gets no place, so that it cannot make the table large.
    void rebuild_places(std::size_t indexes) {
        places_.clear();
        for (std::size_t place = 0; place < entries_.size(); ++place) {
            const std::uint32_t index = entries_[place].id.index;
            if (index >= indexes) continue;
            if (index >= places_.size()) places_.resize(index + 1, absent);
            places_[index] = static_cast<std::uint32_t>(place);
        }
    }

    static constexpr std::uint32_t absent = UINT32_MAX;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> places_;
};

// Ids and the order of iteration depend only on the calls that were made. So a copy of a registry that is
// given the same calls stays identical to the original.
template <typename... Components>
class Registry {
    static_assert((std::is_trivially_copyable_v<Components> && ...), "components are plain data");

public:
    // After this, up to so many entities allocate nothing.
    void reserve(std::size_t entities) {
        generations_.reserve(entities);
        free_.reserve(entities);
        (pool<Components>().reserve(entities), ...);
    }

    template <typename... Initial>
    EntityId create(const Initial&... components) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(generations_.size()));
            generations_.push_back(0);
        }
        const EntityId id{free_.back(), ++generations_[free_.back()]};
        free_.pop_back();
        (put(id, components), ...);
        return id;
    }

    void destroy(EntityId id) {
        if (!alive(id)) return;
        (pool<Components>().erase(id), ...);
        ++generations_[id.index];
        free_.push_back(id.index);
    }

    // An index has an odd generation while it is in use.
    bool alive(EntityId id) const {
        return id.index < generations_.size() && generations_[id.index] == id.generation &&
               id.generation % 2 == 1;
    }

    // Whether the id's time has passed, so that it will never name an entity again.
    bool was_destroyed(EntityId id) const {
        return id.index < generations_.size() && id.generation < generations_[id.index];
    }

    std::size_t size() const { return generations_.size() - free_.size(); }

    template <typename Component>
    void put(EntityId id, const Component& component) {
        assert(alive(id));
        pool<Component>().put(id, component);
    }

    template <typename Component>
    void remove(EntityId id) {
        pool<Component>().erase(id);
    }

    // Null if the entity is gone or lacks the component.
    template <typename Component>
    Component* find(EntityId id) {
        return pool<Component>().find(id);
    }

    template <typename Component>
    const Component* find(EntityId id) const {
        return pool<Component>().find(id);
    }

    template <typename Component>
    Component& get(EntityId id) {
        return checked(find<Component>(id));
    }

    template <typename Component>
    const Component& get(EntityId id) const {
        return checked(find<Component>(id));
    }

    // Starts to load these components of the entity into the CPU's cache.
    template <typename... Wanted>
    void prefetch(EntityId id) const {
        (pool<Wanted>().prefetch(id), ...);
    }
    // The same for every entity of a small registry.
    void prefetch_all() const {
        engine::prefetch(generations_);
        (pool<Components>().prefetch_all(), ...);
    }

    template <typename Component>
    std::size_t count() const {
        return pool<Component>().size();
    }

    // How many of these components the entity has.
    template <typename... Wanted>
    std::size_t count_of(EntityId id) const {
        return (std::size_t{find<Wanted>(id) != nullptr} + ...);
    }

    std::size_t count_all_of(EntityId id) const { return count_of<Components...>(id); }

    // Calls `visit(id, first, rest...)` for each entity that has them all. The visitor may destroy that
    // entity, and may create others, which are not visited. Doing either invalidates references into the
    // pools of that entity's components.
    template <typename First, typename... Rest, typename Visit>
    void each(const Visit& visit) {
        visit_all<First, Rest...>(*this, visit);
    }

    template <typename First, typename... Rest, typename Visit>
    void each(const Visit& visit) const {
        visit_all<First, Rest...>(*this, visit);
    }

    // Whether the free list holds each unused index once and no other, only living entities have components,
    // and no generation is about to wrap. A registry that was read must not be changed unless this holds.
    bool is_consistent() const {
        constexpr std::uint32_t max_generation = UINT32_MAX / 2;
        std::vector<bool> is_free(generations_.size());
        for (const std::uint32_t index : free_) {
            if (index >= is_free.size() || is_free[index]) return false;
            is_free[index] = true;
        }
        for (std::size_t index = 0; index < generations_.size(); ++index) {
            const std::uint32_t generation = generations_[index];
            if (generation > max_generation || is_free[index] != (generation % 2 == 0)) return false;
        }
        return (pool<Components>().is_consistent([this](EntityId id) { return alive(id); }) && ...);
    }

    // `field(value)` reads or writes an EntityId or any of the components.
    void serialize(auto& stream, std::size_t max_entities, const auto& field) {
        stream.list(generations_, max_entities,
                    [&](std::uint32_t& generation) { stream.small(generation, 2, UINT32_MAX); });
        stream.list(free_, generations_.size(),
                    [&](std::uint32_t& index) { stream.ranged(index, 0, std::ssize(generations_) - 1); });
        (pool<Components>().serialize(stream, generations_.size(), field), ...);
    }

private:
    template <typename Component>
    static Component& checked(Component* component) {
        assert(component != nullptr);
        return *component;
    }

    // It goes backward because erasing moves the last entry into the gap, and that entry has then been
    // visited already.
    template <typename First, typename... Rest, typename Self, typename Visit>
    static void visit_all(Self& self, const Visit& visit) {
        auto& first = self.template pool<First>();
        for (std::size_t place = first.size(); place-- > 0;) {
            const EntityId id = first[place].id;
            [&](auto*... rest) {
                if ((rest && ...)) visit(id, first[place].component, *rest...);
            }(self.template find<Rest>(id)...);
        }
    }

    template <typename Component>
    Pool<Component>& pool() {
        return std::get<Pool<Component>>(pools_);
    }

    template <typename Component>
    const Pool<Component>& pool() const {
        return std::get<Pool<Component>>(pools_);
    }

    std::tuple<Pool<Components>...> pools_;
    std::vector<std::uint32_t> generations_;
    std::vector<std::uint32_t> free_;
};

}  // namespace shrapnel::inline engine
